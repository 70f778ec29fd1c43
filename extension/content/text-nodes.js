/**
 * @param {Element} container
 * @returns {Generator<Text>} Those that are not blank.
 */
export function* textNodes(container) {
  const walker = document.createTreeWalker(container, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const text = /** @type {Text} */ (walker.currentNode);
    if (/\S/.test(text.data)) yield text;
  }
}
