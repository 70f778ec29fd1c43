import { rootsIn } from "./shadow-roots.js";

/**
 * @param {Element} container
 * @returns {Text[]} Those that are not blank.
 */
export function textNodes(container) {
  const nodes = [];
  for (const root of [container, ...rootsIn(container)]) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) nodes.push(/** @type {Text} */ (walker.currentNode));
  }
  return nodes.filter((node) => /\S/.test(node.data));
}
