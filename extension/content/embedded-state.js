// Yelp keeps reviewers' counts in a megabyte of JSON that also describes the signed-in user.
/** @import { Site } from "../shared/types" */
import { pace } from "./pace.js";

/** @typedef {Record<string, any>} Json */

/** @type {WeakMap<Element, [string, Json][]>} */
const entriesByScript = new WeakMap();

/**
 * The listed fields of the entries that concern these blocks: their authors, and those authors' reviews.
 * @param {Site} site
 * @param {string[]} blocks
 */
export async function embeddedState({ state }, blocks) {
  const script = state && document.querySelector(state.script);
  if (!script) return null;
  const entries = entriesByScript.get(script) ?? (await listedEntries(script, state.entries));
  entriesByScript.set(script, entries);

  const html = blocks.join();
  const isAuthor = (/** @type {string} */ key) => key.startsWith("User:") && html.includes(key.slice(5));
  return Object.fromEntries(entries.filter(([key, entry]) => isAuthor(entry.author?.__ref ?? key)));
}

/**
 * @param {Element} script
 * @param {Record<string, string[]>} fieldsByType
 * @returns {Promise<[string, Json][]>}
 */
async function listedEntries(script, fieldsByType) {
  const escaped = script.textContent.trim().slice("<!--".length, -"-->".length);
  let json = "";
  // Unescaped in pieces, each ending before an entity, so that the page is never held up.
  for (let start = 0, end; start < escaped.length; start = end) {
    end = escaped.indexOf("&", start + 100_000);
    if (end < 0) end = escaped.length;
    json += new DOMParser().parseFromString(escaped.slice(start, end), "text/html").body.textContent;
    await pace();
  }
  try {
    return Object.entries(JSON.parse(json)).flatMap(([key, entry]) => {
      const fields = fieldsByType[key.split(":")[0]];
      return fields ? [/** @type {[string, Json]} */ ([key, pick(entry, fields)])] : [];
    });
  } catch {
    // The reviews can be judged without the counts.
    return [];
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
