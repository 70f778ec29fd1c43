// Reduces parts of the page to what the backend needs to read them.
/** @import { Site } from "../shared/types" */
import { TAG } from "./overlay.js";

/** @type {WeakMap<Node, string>} */
let trimmedBlocks = new WeakMap();
/** @type {Document | undefined} */
let inert;

/**
 * @param {Element} original
 * @param {Site} site
 */
export function trim(original, site) {
  // A copy in the page's own document would load its images again.
  inert ??= document.implementation.createHTMLDocument("");
  const copy = inert.importNode(original, true);
  for (const unwanted of copy.querySelectorAll(`${site.drop}, ${TAG}`)) unwanted.remove();
  for (const kept of [copy, ...copy.querySelectorAll("*")]) {
    for (const name of kept.getAttributeNames()) {
      if (!site.keep_attributes.includes(name)) kept.removeAttribute(name);
    }
    for (const child of [...kept.childNodes]) if (child.nodeType === Node.COMMENT_NODE) child.remove();
  }
  return copy.outerHTML;
}

/**
 * Like `trim`, but remembered until the block changes.
 * @param {Element} block
 * @param {Site} site
 */
export function trimBlock(block, site) {
  const html = trimmedBlocks.get(block) ?? trim(block, site);
  trimmedBlocks.set(block, html);
  return html;
}

/**
 * React fills an existing block with another review when the user pages or sorts.
 * @param {MutationRecord[]} changes
 */
export function forgetChanged(changes) {
  for (const { target, addedNodes } of changes) {
    if (addedNodes.length === 1 && addedNodes[0].nodeName.toLowerCase() === TAG) continue;
    for (let node = /** @type {Node | null} */ (target); node; node = node.parentNode)
      trimmedBlocks.delete(node);
  }
}

export function forgetAll() {
  trimmedBlocks = new WeakMap();
}
