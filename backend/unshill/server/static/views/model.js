/** The model's card and its measured error rates. */

import { h, svg } from "/extension/shared/dom.js";
import { call } from "../api.js";
import { number, percent } from "../format.js";
import { card, columns, heading, note, scrolling, table } from "../parts.js";
import { plot } from "../plot.js";
import { SENSITIVITIES } from "./settings.js";

/** @typedef {string | {tag: keyof HTMLElementTagNameMap, children: Markup[]}} Markup */
/**
 * @typedef {object} Figures
 * @property {import("./settings.js").Levels} levels
 * @property {[number, number][]} roc
 * @property {{name: string, share: number, low: number, high: number, n: number}[]} rates
 */

const FEWEST_FALSE_FLAGS = 1e-4;

/**
 * @param {Markup} markup
 * @returns {import("/extension/shared/dom.js").Leaf}
 */
function built(markup) {
  if (typeof markup === "string") return markup;
  // One level down, since the page has its own h1.
  const tag = /** @type {typeof markup.tag} */ (markup.tag.replace(/^h([1-5])$/, (_, level) => `h${+level + 1}`));
  const element = h(tag, {}, markup.children.map(built));
  return tag === "table" || tag === "pre" ? scrolling("From the model card", element) : element;
}

/** @param {Figures} figures */
function rocCurve({ roc, levels }) {
  // On a linear axis, everything that matters would hug the left edge.
  const position = (/** @type {number} */ share) => Math.log10(Math.max(share, FEWEST_FALSE_FLAGS));
  const curve = roc.filter(([wrong]) => wrong >= FEWEST_FALSE_FLAGS);
  return plot({
    label: "ROC curve: the share of AI-written reviews caught against the share of people wrongly flagged",
    height: 320,
    across: {
      min: position(0),
      max: 0,
      ticks: [-4, -3, -2, -1, 0].map((power) => [power, percent(10 ** power)]),
      title: "People wrongly flagged (logarithmic)",
    },
    up: {
      min: 0,
      max: 1,
      ticks: [0, 0.25, 0.5, 0.75, 1].map((share) => [share, percent(share)]),
      title: "AI-written reviews caught",
    },
    marks: (x, y) => [
      svg("polyline", { points: curve.map(([wrong, caught]) => `${x(position(wrong))},${y(caught)}`).join(" ") }),
      ...Object.entries(levels).flatMap(([level, { people_flagged, caught }]) => {
        const [cx, cy] = [x(position(people_flagged)), y(caught)];
        return [
          svg("circle", { cx, cy, r: 5 }),
          svg("text", { x: cx + 4, y: cy + 19, class: "strong" }, SENSITIVITIES[level]),
        ];
      }),
    ],
  });
}

/** @type {import("../main.js").View} */
export async function model() {
  /** @type {{card: Markup[], figures: Figures}} */
  const { card: markup, figures } = await call("GET", "model");
  const levels = Object.entries(SENSITIVITIES).map(([level, name]) => [
    name,
    percent(figures.levels[level].people_flagged),
    percent(figures.levels[level].caught),
  ]);
  const rates = figures.rates.map(({ name, share, low, high, n }) => [
    name,
    percent(share),
    `${percent(low)} to ${percent(high)}`,
    number(n),
  ]);
  return [
    heading("Model", "How well it tells AI-written text from people's, as measured when it was built."),
    columns(
      card("ROC curve", rocCurve(figures)),
      card(
        "At each sensitivity",
        table("Rates by sensitivity", ["Level", "People wrongly flagged", "AI text caught"], levels),
        note("Catching more always means accusing more real reviewers. Choose in ", h("a", { href: "#/settings" }, "Settings"), "."),
      ),
    ),
    card("Measured error rates", table("Error rates", ["Measure", "Share", "Interval", "Reviews"], rates)),
    h("section", { class: "card prose" }, markup.map(built)),
  ];
}
