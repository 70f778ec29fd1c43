// Chooses where in a card's markup a badge goes. This only reads, so that many can be chosen on one layout.
/** @import { Site } from "../shared/types" */
import { lineage, selectDeep } from "./shadow-roots.js";
import { textNodes } from "./text-nodes.js";

/** @typedef {{anchor: Element, after?: Element}} Seat On the anchor's line. Inside it, or else `after`. */

// Inside a link a badge would be followed, and inside a picture hidden, if only from screen readers.
const CLOSED = "a, button, [role=img], img, svg, meta";
// A row of stars or a label for screen readers is smaller than this, and cuts off what it holds.
const ROOMY = { width: 300, height: 20 };

/**
 * By what the site's rules name or, if that is not on show, by the card's first words.
 * @param {Element} block
 * @param {Site} site
 */
export function seatIn(block, { badge_after, drop }) {
  const named = selectDeep(block, badge_after).filter(
    (anchor) => !block.contains(anchor.parentElement?.closest(drop) ?? null),
  );
  const isShown = (/** @type {Element | null} */ anchor) => anchor?.checkVisibility();
  const words = () => textNodes(block).map((text) => text.parentElement);
  return seatBy(named.find(isShown) ?? words().find(isShown) ?? named[0], block);
}

/**
 * @param {Element | null | undefined} anchor
 * @param {Element} container
 * @returns {Seat | null}
 */
function seatBy(anchor, container) {
  if (!anchor) return null;
  /** @type {Element | undefined} */
  let after = anchor !== container && anchor.shadowRoot ? anchor : undefined;
  for (const part of lineage(anchor)) {
    if (part === container || !(part instanceof Element)) break;
    if (part.matches(CLOSED) || cutsOff(part)) after = part;
  }
  if (after instanceof HTMLElement && after.offsetWidth === 1) anchor = besideOrAround(after, container);
  return { anchor, after };
}

/** @param {Element} element */
function cutsOff(element) {
  if (getComputedStyle(element).overflow === "visible") return false;
  const { width, height } = element.getBoundingClientRect();
  return width < ROOMY.width || height < ROOMY.height;
}

/**
 * @param {Element} label For screen readers only, so it has no line of its own.
 * @param {Element} container
 */
function besideOrAround(label, container) {
  return (label.parentElement === container ? label.previousElementSibling : label.parentElement) ?? label;
}
