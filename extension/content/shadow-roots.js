// Review widgets may draw inside open shadow roots, which selectors, observers and styles do not enter.

export const TAG = /** @type {"span"} */ ("unshill-badge");

/**
 * @param {Element} element
 * @returns {ShadowRoot | null} Null for a badge's.
 */
export function pagesRoot(element) {
  const root = element.shadowRoot;
  return root && element.localName !== TAG ? root : null;
}

// Finding them means visiting every element, and most pages have none.
let pageHasRoots = false;

/** All the page's open shadow roots. Until this has found one, nothing else looks for any. */
export function findRoots() {
  const roots = search(document);
  pageHasRoots = roots.length > 0;
  return roots;
}

/**
 * Those on and under an element, however deep.
 * @param {Element} top
 */
export function rootsIn(top) {
  return pageHasRoots ? search(top) : [];
}

/**
 * @param {Document | ShadowRoot | Element} top
 * @returns {ShadowRoot[]}
 */
function search(top) {
  const roots = [];
  const walker = document.createTreeWalker(top, NodeFilter.SHOW_ELEMENT);
  for (let node = top instanceof Element ? top : walker.nextNode(); node; node = walker.nextNode()) {
    const root = pagesRoot(/** @type {Element} */ (node));
    if (root) roots.push(root, ...search(root));
  }
  return roots;
}

/**
 * Like querySelectorAll, and in each shadow root as well.
 * @param {Element} top
 * @param {string} selector
 */
export function selectDeep(top, selector) {
  return [top, ...rootsIn(top)].flatMap((root) => [...root.querySelectorAll(selector)]);
}

/**
 * A node and all that holds it, out through the roots' hosts.
 * @param {Node | null} node
 */
export function* lineage(node) {
  for (; node; node = node instanceof ShadowRoot ? node.host : node.parentNode) yield node;
}
