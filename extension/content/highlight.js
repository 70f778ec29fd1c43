// Marks passages of a review with the CSS Custom Highlight API, which leaves the page's text as it is.
/** @import { Review } from "../shared/types" */
import { findPassage } from "../shared/passages.js";
import { selectDeep } from "./shadow-roots.js";
import { textNodes } from "./text-nodes.js";

const NAME = "unshill";

/**
 * @param {Element} block
 * @param {string} skipped A selector for the parts that the backend never saw.
 * @param {Review} review
 */
export function highlight(block, skipped, { highlights, excerpt }) {
  const unseen = new Set(selectDeep(block, skipped).flatMap(textNodes));
  const nodes = textNodes(block).filter((node) => !unseen.has(node));
  const text = nodes.map((node) => node.data).join("\n");
  // A passage is looked for in the body first, because the title above may repeat its words.
  const bodyStart = findPassage(text, excerpt.split(/\s+/).slice(0, -1).join(" "))?.[0];
  const marks = new Highlight();
  for (const passage of highlights) {
    const span = findPassage(text, passage, bodyStart);
    if (!span) continue;
    const range = new Range();
    range.setStart(...locate(nodes, span[0]));
    range.setEnd(...locate(nodes, span[1]));
    marks.add(range);
  }
  CSS.highlights.set(NAME, marks);
}

export function clearHighlight() {
  CSS.highlights.delete(NAME);
}

/**
 * @param {Text[]} nodes
 * @param {number} offset In their text joined by one character.
 * @returns {[Text, number]}
 */
function locate(nodes, offset) {
  let index = 0;
  while (offset > nodes[index].length) offset -= nodes[index++].length + 1;
  return [nodes[index], offset];
}
