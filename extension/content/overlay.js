// An element of ours inside the page: styled in a shadow root, and out of the flow so that nothing moves.
import { element } from "../shared/element.js";
import { language } from "../shared/wording.js";

export const TAG = "unshill-badge";
const GAP = 10;

let styles = "";

/** Must have finished before an Overlay is made. */
export async function loadStyles() {
  const read = async (/** @type {string} */ path) => (await fetch(chrome.runtime.getURL(path))).text();
  styles ||= (await Promise.all(["theme.css", "content/badge.css"].map(read))).join("");
}

/** @type {WeakMap<Element, Overlay>} */
const overlays = new WeakMap();

// This runs just after layout, so measuring is free as long as every read comes before the first write.
const resizes = new ResizeObserver((entries) => {
  const moves = entries.map(({ target }) => overlays.get(target)?.measure());
  for (const move of moves) move?.();
});

export class Overlay {
  host = element(TAG, { lang: language() });
  root = this.host.attachShadow({ mode: "open" });
  #offset = { x: 0, y: 0 };
  /** @type {Element | null} */
  #anchor = null;
  #container;

  /** @param {Element} container */
  constructor(container) {
    this.#container = container;
    this.root.append(element("style", {}, styles));
    overlays.set(container, this);
  }

  get attached() {
    return this.#container.contains(this.host);
  }

  /** @param {Element | null} anchor The overlay goes at the end of its line; without one, in the top corner. */
  attach(anchor) {
    // A page that copies its own markup leaves an empty shell of ours behind.
    for (const shell of this.#container.querySelectorAll(TAG)) shell.remove();
    this.#anchor = anchor;
    // Inside a link it would be followed, and inside an image hidden from screen readers.
    const closed = anchor?.closest("a, button, [role=img]");
    if (closed && this.#container.contains(closed.parentNode)) closed.after(this.host);
    else (anchor ?? this.#container).append(this.host);
    this.place();
  }

  place() {
    resizes.unobserve(this.#container);
    resizes.observe(this.#container);
  }

  remove() {
    resizes.unobserve(this.#container);
    this.host.remove();
  }

  /** Works out where to sit, and returns the function that moves there. */
  measure() {
    const { color, direction } = getComputedStyle(this.#container);
    const now = this.host.getBoundingClientRect();
    const spot = freeSpot(this.#container, this.#anchor, now, direction === "rtl");
    return () => {
      this.#offset = { x: this.#offset.x + spot.left - now.left, y: this.#offset.y + spot.top - now.top };
      this.host.style.setProperty("--x", `${Math.round(this.#offset.x)}px`);
      this.host.style.setProperty("--y", `${Math.round(this.#offset.y)}px`);
      // Follows the page rather than the system: a shop stays white on a dark desktop.
      this.host.toggleAttribute("data-dark", isLight(color));
    };
  }
}

/**
 * The first line with room after its text: the anchor's, or one above it. Failing that, the top corner.
 * @param {Element} container
 * @param {Element | null} anchor
 * @param {{width: number, height: number}} size
 * @param {boolean} rightToLeft
 */
function freeSpot(container, anchor, { width, height }, rightToLeft) {
  const box = container.getBoundingClientRect();
  const reach = (/** @type {DOMRect} */ rect) => (rightToLeft ? box.right - rect.left : rect.right - box.left);
  const at = (/** @type {number} */ start, /** @type {number} */ top) => ({
    left: rightToLeft ? box.right - start - width : box.left + start,
    top,
  });
  const taken = anchor ? rectanglesUpTo(container, anchor) : [];
  for (const line of taken.filter((rect) => rect.top < (anchor?.getBoundingClientRect().bottom ?? 0)).reverse()) {
    const top = line.top + (line.height - height) / 2;
    const beside = taken.filter((rect) => rect.bottom > top + 3 && rect.top < top + height - 3);
    const start = Math.max(...beside.map(reach)) + GAP;
    if (start + width <= box.width) return at(start, top);
  }
  const inset = anchor ? 0 : GAP;
  return at(Math.max(box.width - width - inset, 0), box.top + inset);
}

/**
 * Where the container's text and pictures are, from its top to just below the anchor.
 * @param {Element} container
 * @param {Element} anchor
 */
function rectanglesUpTo(container, anchor) {
  const limit = anchor.getBoundingClientRect().bottom + GAP;
  const rectangles = [...container.querySelectorAll("img, svg, i")].map((picture) => picture.getBoundingClientRect());
  const range = new Range();
  for (const text of textNodes(container)) {
    range.selectNodeContents(text);
    rectangles.push(...range.getClientRects());
  }
  return rectangles.filter((rect) => rect.width > 1 && rect.top < limit).sort((one, other) => one.bottom - other.bottom);
}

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

/** @param {string} color A computed rgb() value. */
function isLight(color) {
  const [red, green, blue] = (color.match(/[\d.]+/g) ?? []).map(Number);
  return red + green + blue > 450;
}
