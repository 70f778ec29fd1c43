/** Axes and a grid around a chart's marks, drawn at the width that it really has. */

import { fill, h, svg } from "/extension/shared/dom.js";

/** @typedef {{min: number, max: number, ticks: [number, string][], title?: string}} Axis */
/** @typedef {(value: number) => number} Scale */

const LABEL_WIDTH = 80;

/**
 * @param {Axis} axis
 * @param {number} start
 * @param {number} end
 * @returns {Scale}
 */
const scale = (axis, start, end) => (value) => start + ((value - axis.min) / (axis.max - axis.min)) * (end - start);

/**
 * @param {object} chart
 * @param {string} chart.label What it shows, for those who cannot see it.
 * @param {number} chart.height
 * @param {Axis} chart.across
 * @param {Axis} chart.up
 * @param {(x: Scale, y: Scale) => SVGElement[]} chart.marks
 */
export function plot({ label, height, across, up, marks }) {
  const picture = svg("svg", { class: "plot", role: "img", "aria-label": label, height });
  const frame = h("div", {}, picture);
  new ResizeObserver(([{ contentRect }]) => {
    const [left, right] = [44, contentRect.width - 20];
    const [top, bottom] = [up.title ? 32 : 10, height - (across.title ? 46 : 26)];
    if (right <= left) return;
    const [x, y] = [scale(across, left, right), scale(up, bottom, top)];
    const stride = Math.ceil((across.ticks.length * LABEL_WIDTH) / contentRect.width);
    const centred = { "text-anchor": "middle" };
    fill(
      picture,
      up.ticks.flatMap(([value, text]) => [
        svg("line", { x1: left, x2: right, y1: y(value), y2: y(value) }),
        svg("text", { x: left - 8, y: y(value) + 4, "text-anchor": "end" }, text),
      ]),
      across.ticks
        .filter((_, index) => index % stride === 0)
        .map(([value, text]) => svg("text", { x: x(value), y: bottom + 19, ...centred }, text)),
      up.title && svg("text", { x: 0, y: 12 }, up.title),
      across.title && svg("text", { x: (left + right) / 2, y: height - 4, ...centred }, across.title),
      marks(x, y),
    );
  }).observe(frame);
  return frame;
}

export const DAY = 86_400_000;

/**
 * @param {number} first Milliseconds at a UTC midnight.
 * @param {number} last
 * @returns {Axis}
 */
export function timeAxis(first, last) {
  const days = Math.round((last - first) / DAY);
  const step = Math.ceil(days / 6) || 1;
  /** @type {Intl.DateTimeFormatOptions} */
  const parts = days > 200 ? { month: "short", year: "numeric" } : { month: "short", day: "numeric" };
  /** @type {[number, string][]} */
  const ticks = [];
  for (let time = first; time <= last; time += step * DAY) {
    ticks.push([time, new Date(time).toLocaleDateString("en", { ...parts, timeZone: "UTC" })]);
  }
  const margin = Math.max(DAY, (last - first) * 0.03);
  return { min: first - margin, max: last + margin, ticks };
}
