// Finds the passages that counted in a review's text.
import { h } from "./dom.js";

// Between two word characters is the one place where a passage can neither start nor end.
const EDGE = String.raw`(?:(?<!\w)|(?!\w))`;

/**
 * Whole words only, however the text spaces them.
 * @param {string} text
 * @param {string} passage
 * @param {number} from Where to look first.
 * @returns {[number, number] | null} Its start and end.
 */
export function findPassage(text, passage, from = 0) {
  const words = passage.match(/\S+/g)?.map((word) => RegExp.escape(word));
  if (!words) return null;
  const pattern = new RegExp(EDGE + words.join(String.raw`\s*`) + EDGE, "g");
  pattern.lastIndex = from;
  // A failed search starts the next one from the beginning.
  const match = pattern.exec(text) ?? pattern.exec(text);
  return match && [match.index, match.index + match[0].length];
}

/**
 * The text as a paragraph, with its passages marked.
 * @param {string} text
 * @param {string[]} passages
 */
export function highlighted(text, passages) {
  const marked = new Array(text.length).fill(false);
  for (const passage of passages) marked.fill(true, ...(findPassage(text, passage) ?? [0, 0]));
  const pieces = [];
  for (let start = 0, end = 1; end <= text.length; end++) {
    if (marked[end] === marked[start]) continue;
    pieces.push(marked[start] ? h("mark", {}, text.slice(start, end)) : text.slice(start, end));
    start = end;
  }
  return h("p", { class: "review-text", dir: "auto" }, pieces);
}
