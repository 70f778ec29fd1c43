/** The model's card and its measured error rates. */

import { h, svg } from "/extension/shared/dom.js";
import { say } from "/extension/shared/strings.js";
import { call } from "../api.js";
import { number, percent } from "../format.js";
import { card, columns, heading, note, scrolling, table } from "../parts.js";
import { plot } from "../plot.js";
import { ENGINES, SENSITIVITIES } from "./settings.js";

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

/**
 * @param {Figures} figures
 * @param {string} sensitivity
 */
function rocCurve({ roc, levels }, sensitivity) {
  // On a linear axis, everything that matters would hug the left edge.
  const position = (/** @type {number} */ share) => Math.log10(Math.max(share, FEWEST_FALSE_FLAGS));
  const curve = roc.filter(([wrong]) => wrong >= FEWEST_FALSE_FLAGS);
  return plot({
    label: "ROC curve: the share of AI-written reviews caught against the share of people wrongly labelled",
    height: 320,
    across: {
      min: position(0),
      max: 0,
      ticks: [-4, -3, -2, -1, 0].map((power) => [power, percent(10 ** power)]),
      title: "People wrongly labelled (logarithmic)",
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
          svg("circle", { cx, cy, r: level === sensitivity ? 8 : 4 }),
          svg("text", { x: cx + 4, y: cy + 22, class: level === sensitivity && "strong" }, SENSITIVITIES[level]),
        ];
      }),
    ],
  });
}

/** @param {{people_flagged: number, caught: number}} level */
function inPlainWords({ people_flagged, caught }) {
  const odds = people_flagged > 0 ? `about 1 in ${number(Number((1 / people_flagged).toPrecision(2)))}` : "almost none";
  return card(
    "What a flag means",
    h(
      "p",
      {},
      h("b", {}, `${say("suspicious")} `),
      "means that a review was more likely planted than not, by the seller or a rival. ",
      h("b", {}, `${say("likely_fake")} `),
      "takes two separate signs, or one very strong one. Neither is proof, and ",
      h("b", {}, `${say("no_signs")} `),
      "does not mean genuine: a careful paid writer passes.",
    ),
    h(
      "p",
      {},
      h("b", {}, "AI-written "),
      "is a label, not an accusation, since real buyers use chatbots too. At your sensitivity it goes to ",
      `${percent(caught)} of English AI text from sources that the model never saw, and wrongly to ${odds} of people's reviews. `,
      "The rest of this page is about that label. The curve and the levels are for English; the model card covers other languages.",
    ),
  );
}

/** @type {import("../main.js").View} */
export async function model() {
  /** @type {{card: Markup[], figures: Figures, levels: Figures["levels"], sensitivity: string, engine: string}} */
  const { card: markup, figures, levels, sensitivity, engine } = await call("GET", "model");
  const byLevel = Object.entries(SENSITIVITIES).map(([level, name]) => [
    level === sensitivity ? h("b", {}, `${name} (in use)`) : name,
    percent(levels[level].people_flagged),
    percent(levels[level].caught),
  ]);
  const rates = figures.rates.map(({ name, share, low, high, n }) => [
    name,
    percent(share),
    `${percent(low)} to ${percent(high)}`,
    number(n),
  ]);
  return [
    heading("Model", `In use: the ${ENGINES[engine].name} engine, at ${SENSITIVITIES[sensitivity]} sensitivity.`),
    engine === "svm" &&
      h("p", { class: "notice" }, `The curve and the measured error rates are the ${ENGINES.auto.name} engine's. The model card compares the two.`),
    inPlainWords(levels[sensitivity]),
    columns(
      card("ROC curve", rocCurve(figures, sensitivity)),
      card(
        "At each sensitivity",
        table("Rates by sensitivity", ["Level", "People wrongly labelled", "AI text caught"], byLevel),
        note("Catching more always means labelling more people's reviews. Choose in ", h("a", { href: "#/settings" }, "Settings"), "."),
      ),
    ),
    card("Measured error rates", table("Error rates", ["Measure", "Share", "Interval", "Reviews"], rates)),
    h("section", { class: "card prose" }, markup.map(built)),
  ];
}
