// Reduces parts of the page to what the backend needs to read them. The scraper's trim.py does the same.
/** @import { Site } from "../shared/types" */
import { pace } from "./pace.js";
import { lineage, pagesRoot, rootsIn, TAG } from "./shadow-roots.js";

// Whatever a site's rules say, nothing that the user may have typed leaves the page.
const NEVER_SENT = `${TAG}, input, select, textarea, [contenteditable], template`;
const SECRET_NAME = /session|token|csrf|nonce|e-?mail/;
const LONGEST_VALUE = 1000;

/** @type {Document | undefined} */
let inert;

/**
 * @param {Element} original
 * @param {Site} site
 * @param {(element: Element) => boolean} [isUnwanted] Asked about the original's scripts.
 */
export async function trim(original, site, isUnwanted) {
  const copy = copyOf(original, isUnwanted);
  await pace();
  // A form's field named "remove" would take the method's place.
  for (const unwanted of copy.querySelectorAll(`${site.drop}, ${NEVER_SENT}`))
    Element.prototype.remove.call(unwanted);
  for (const name of site.withhold ? copy.querySelectorAll(site.withhold) : []) name.replaceChildren();
  const keeps = attributeFilter(copy, site);
  const nodes = copy.ownerDocument.createNodeIterator(
    copy,
    NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_COMMENT,
  );
  for (let node, count = 1; (node = /** @type {Element} */ (nodes.nextNode())); count++) {
    if (node.nodeType === Node.COMMENT_NODE) node.remove();
    else for (const name of node.getAttributeNames()) if (!keeps(node, name)) node.removeAttribute(name);
    if (count % 200 === 0) await pace();
  }
  return copy.outerHTML;
}

/**
 * A copy in which each open shadow root is its host's first child.
 * @param {Element} original
 * @param {(element: Element) => boolean} [isUnwanted]
 */
function copyOf(original, isUnwanted) {
  // A copy in the page's own document would load its images again.
  inert ??= document.implementation.createHTMLDocument("");
  const copy = inert.importNode(original, true);
  const wanted = rootsIn(original).length ? "*" : "script";
  const [originals, copies] = [original, copy].map((top) => top.querySelectorAll(wanted));
  // By index, since every element that a script touches costs time, and few of the copies need it.
  for (let at = -1; at < originals.length; at++) {
    const element = originals[at] ?? original;
    if (isUnwanted && element.localName === "script" && isUnwanted(element)) copies[at]?.remove();
    const root = pagesRoot(element);
    if (!root) continue;
    const holder = copy.ownerDocument.createElement("shadow-root");
    for (const child of root.childNodes)
      holder.append(
        child instanceof Element ? copyOf(child, isUnwanted) : copy.ownerDocument.importNode(child),
      );
    (copies[at] ?? copy).prepend(holder);
  }
  return copy;
}

/**
 * @param {Element} copy With all its attributes still on.
 * @param {Site} site
 * @returns {(element: Element, name: string) => boolean}
 */
function attributeFilter(copy, { keep_attributes: names, keep_on = {} }) {
  const prefixes = names.filter((name) => name.endsWith("*")).map((name) => name.slice(0, -1));
  const holders = (/** @type {string} */ selector) =>
    new Set([...(copy.matches(selector) ? [copy] : []), ...copy.querySelectorAll(selector)]);
  const only = new Map(Object.entries(keep_on).map(([name, selector]) => [name, holders(selector)]));
  /** @type {Map<string, boolean>} */
  const listed = new Map(names.map((name) => [name, true]));
  const isListed = (/** @type {string} */ name) => {
    if (!listed.has(name))
      listed.set(name, prefixes.some((prefix) => name.startsWith(prefix)) && !SECRET_NAME.test(name));
    return listed.get(name);
  };
  return (element, name) =>
    Boolean(isListed(name) || only.get(name)?.has(element)) &&
    (element.getAttribute(name) ?? "").length <= LONGEST_VALUE;
}

/** Like `trim`, but remembers each block until it changes. */
export class BlockTrimmer {
  /** @type {WeakMap<Node, {site: Site, html: Promise<string>}>} */
  #trimmed = new WeakMap();

  /**
   * @param {Element} block
   * @param {Site} site
   */
  trim(block, site) {
    const known = this.#trimmed.get(block);
    const html = known?.site === site ? known.html : trim(block, site);
    this.#trimmed.set(block, { site, html });
    return html;
  }

  /**
   * React fills an existing block with another review when the user pages or sorts.
   * @param {MutationRecord[]} changes
   */
  forget(changes) {
    for (const { target, addedNodes } of changes) {
      if (addedNodes.length === 1 && addedNodes[0].nodeName.toLowerCase() === TAG) continue;
      for (const node of lineage(target)) this.#trimmed.delete(node);
    }
  }
}
