// A site may keep reviews or reviewers' counts in a megabyte of JSON that also describes the signed-in user.
/** @import { Site } from "../shared/types" */

/** @typedef {Record<string, any>} Json */

/** @type {WeakMap<Element, [string, Json][]>} */
const entriesByScript = new WeakMap();

/**
 * The listed fields of the entries that concern these blocks: their authors, and those authors' reviews.
 * @param {Site} site
 * @param {string[]} blocks
 */
export function embeddedState({ state }, blocks) {
  const script = state && document.querySelector(state.script);
  if (!script) return null;
  const entries = entriesByScript.get(script) ?? listedEntries(script.textContent, state.entries);
  entriesByScript.set(script, entries);

  const html = blocks.join();
  const isAuthor = (/** @type {string} */ key) => key.startsWith("User:") && html.includes(key.slice(5));
  return Object.fromEntries(entries.filter(([key, entry]) => isAuthor(entry.author?.__ref ?? key)));
}

/**
 * The listed fields of the reviews that the site embeds.
 * @param {Site} site
 * @param {(script: Element) => boolean} isStale
 */
export function embeddedReviews({ embedded }, isStale) {
  const script = embedded && document.querySelector(embedded.script);
  if (!script || isStale(script)) return null;
  const entries = valueAt(parse(script.textContent), embedded.path.split("."));
  return Array.isArray(entries) ? entries.map((entry) => pick(entry, embedded.fields)) : null;
}

/**
 * @param {string} escaped JSON, escaped as HTML, perhaps inside a comment.
 * @param {Record<string, string[]>} fieldsByType
 * @returns {[string, Json][]}
 */
function listedEntries(escaped, fieldsByType) {
  // Other entities occur only inside strings, and not in ids, dates or counts.
  const json = escaped.slice(escaped.indexOf("{"), escaped.lastIndexOf("}") + 1).replaceAll("&quot;", '"');
  return Object.entries(parse(json)).flatMap(([key, entry]) => {
    const fields = fieldsByType[key.split(":")[0]];
    return fields ? [[key, pick(entry, fields)]] : [];
  });
}

/**
 * @param {string} json
 * @returns {Json} Empty if it is damaged: the cards can be judged without it.
 */
function parse(json) {
  try {
    return JSON.parse(json) ?? {};
  } catch {
    return {};
  }
}

/**
 * @param {Json} entry
 * @param {string[]} path
 */
function valueAt(entry, path) {
  return path.reduce((parent, name) => parent?.[name], entry);
}

/**
 * @param {Json} entry
 * @param {string[]} fields Dotted paths.
 */
function pick(entry, fields) {
  /** @type {Json} */
  const picked = {};
  for (const path of fields.map((field) => field.split("."))) {
    const value = valueAt(entry, path);
    if (value === undefined) continue;
    const parent = path.slice(0, -1).reduce((parent, name) => (parent[name] ??= {}), picked);
    parent[path[path.length - 1]] = value;
  }
  return picked;
}
