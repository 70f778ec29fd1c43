// Finds a place for a badge where it covers nothing, whatever the layout.
import { selectDeep } from "./shadow-roots.js";
import { textNodes } from "./text-nodes.js";

const GAP = 10;
// A line's box is taller than its letters, so this much overlap hides nothing.
const LEADING = 3;
const NARROWEST = 130;
const REACH_BELOW = 80;

/**
 * In a gap on the anchor's line, or on the nearest line above, then below, that has one. Failing that, the top corner.
 * @param {Element} container
 * @param {Element | null} anchor
 * @param {{width: number, height: number}} size
 * @param {boolean} rightToLeft
 * @returns {{left: number, right: number, top: number}} All the room there, which may be less than was asked for.
 */
export function freeSpot(container, anchor, { width, height }, rightToLeft) {
  const box = container.getBoundingClientRect();
  /** @type {(rect: DOMRect) => [number, number]} From where the lines start. */
  const span = ({ left, right }) =>
    rightToLeft ? [box.right - right, box.right - left] : [left - box.left, right - box.left];
  const bottom = anchor?.getBoundingClientRect().bottom ?? 0;
  const taken = anchor ? occupied(container, Math.max(bottom, box.top) + REACH_BELOW + height) : [];
  const middles = [...new Set(taken.map((rect) => Math.round(rect.top + rect.height / 2)))].sort(
    (a, b) => a - b,
  );
  const above = middles.filter((middle) => middle < bottom).reverse();
  const below = middles.filter(
    (middle) => middle >= bottom && middle < Math.max(bottom, box.top) + REACH_BELOW,
  );
  const spotsOn = (/** @type {number} */ middle) => {
    const top = middle - height / 2;
    const beside = taken.filter((rect) => rect.bottom > top + LEADING && rect.top < top + height - LEADING);
    return gaps(beside.map(span), box.width).map((gap) => ({ ...gap, top }));
  };
  const spots = [...above, ...below].flatMap(spotsOn);
  const fitting = spots.find(({ start, end }) => end - start >= width);
  const [roomiest] = spots
    .filter(({ start, end }) => end - start >= NARROWEST)
    .sort((a, b) => b.end - b.start - (a.end - a.start));
  const corner = {
    start: Math.max(box.width - width - GAP, 0),
    end: box.width,
    top: box.top + (anchor ? 0 : GAP),
  };
  const { start, end, top } = fitting ?? roomiest ?? corner;
  return rightToLeft
    ? { left: box.right - end, right: box.right - start, top }
    : { left: box.left + start, right: box.left + end, top };
}

/**
 * The room after each thing on a line, the last first. Many sites put the stars at one end and the date at the other.
 * @param {[number, number][]} spans
 * @param {number} length
 */
function gaps(spans, length) {
  let reached = 0;
  const found = spans
    .sort(([a], [b]) => a - b)
    .map(([, end], at) => {
      reached = Math.max(reached, end);
      return { start: reached + GAP, end: Math.min((spans[at + 1]?.[0] ?? Infinity) - GAP, length) };
    });
  return found.reverse();
}

/**
 * Where the container's text and pictures are, down to `limit`.
 * @param {Element} container
 * @param {number} limit
 */
function occupied(container, limit) {
  const pictures = selectDeep(container, "img, svg, i, button, [role=img]");
  const rectangles = pictures.map((picture) => picture.getBoundingClientRect());
  const range = new Range();
  for (const text of textNodes(container)) {
    range.selectNodeContents(text);
    rectangles.push(...range.getClientRects());
  }
  return rectangles.filter((rect) => rect.width > 1 && rect.height > 1 && rect.top < limit);
}
