// A site may keep reviewers' counts in a megabyte of JSON that also describes the signed-in user.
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
 * @param {string} escaped JSON, escaped as HTML, perhaps inside a comment.
 * @param {Record<string, string[]>} fieldsByType
 * @returns {[string, Json][]}
 */
function listedEntries(escaped, fieldsByType) {
  // Other entities occur only inside strings, and not in ids, dates or counts.
  const json = escaped.slice(escaped.indexOf("{"), escaped.lastIndexOf("}") + 1).replaceAll("&quot;", '"');
  try {
    return Object.entries(JSON.parse(json)).flatMap(([key, entry]) => {
      const fields = fieldsByType[key.split(":")[0]];
      return fields ? [[key, pick(entry, fields)]] : [];
    });
  } catch {
    return []; // The reviews can be judged without the counts.
  }
}

/**
 * @param {Json} entry
 * @param {string[]} fields Dotted paths.
 */
function pick(entry, fields) {
  /** @type {Json} */
  const picked = {};
  for (const path of fields.map((field) => field.split("."))) {
    const value = path.reduce((parent, name) => parent?.[name], entry);
    if (value === undefined) continue;
    const parent = path.slice(0, -1).reduce((parent, name) => (parent[name] ??= {}), picked);
    parent[path[path.length - 1]] = value;
  }
  return picked;
}
