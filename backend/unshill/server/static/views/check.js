/** Checks a pasted review as the extension would, or a whole file. */

import { fill, h } from "/extension/shared/dom.js";
import { highlighted } from "/extension/shared/passages.js";
import { chip, reasons } from "/extension/shared/verdict.js";
import { chance } from "/extension/shared/wording.js";
import { call } from "../api.js";
import { UNKNOWN, percent } from "../format.js";
import { button, card, heading, note, row, table, warning } from "../parts.js";
import { ENGINES } from "./settings.js";
import { uploadCards } from "./upload.js";

/** @typedef {{name: string, error?: string, judgement?: import("/extension/shared/types").Judgement}} Opinion */

/**
 * @typedef {object} Trained
 * @property {string} model
 * @property {string} data
 * @property {number} accuracy
 * @property {number} majority_accuracy
 * @property {number} [score]
 * @property {string} [error]
 */

/** @param {Opinion[]} opinions */
function engineComparison(opinions) {
  const rows = opinions.map(({ name, error, judgement }) => [
    ENGINES[name].name,
    judgement?.ai_probability == null ? UNKNOWN : chance(judgement.ai_probability),
    error ?? (judgement?.ai_probability == null ? "Not read" : judgement.ai_written ? "AI-written" : "None"),
  ]);
  return [
    table("Engines", ["Engine", "Chance that AI wrote it", "Label"], rows),
    note("The label is given only when an engine is very sure, so that people seldom get it. It is not the verdict."),
  ];
}

/** @param {Trained[]} models */
function comparison(models) {
  if (models.length === 0)
    return note("You have trained none yet. ", h("code", {}, "unshill-train compare --on FILE"), " trains them on a labelled file.");
  const rows = models.map(({ model, data, accuracy, majority_accuracy, score, error }) => [
    model,
    score === undefined ? error : h("b", {}, score > 0 ? "Like its fakes" : "No signs found"),
    score?.toFixed(2) ?? UNKNOWN,
    data,
    `${percent(accuracy)} (guessing: ${percent(majority_accuracy)})`,
  ]);
  return h(
    "div",
    { class: "stack" },
    note("Each knows only the kind of fake it was trained on, and is often wrong on other text. None of them affects a badge."),
    table("Your trained models", ["Model", "Says", "Score", "Trained on", "Accuracy there"], rows),
  );
}

/** @type {import("../main.js").View} */
export async function check({ left }) {
  const field = h("textarea", { rows: 6, dir: "auto", "aria-label": "Review text", placeholder: "Paste a review" });
  const opinions = h("div", { "aria-live": "polite" });
  const trained = h("div", { "aria-live": "polite" });

  async function run() {
    const text = field.value;
    fill(opinions);
    fill(trained);
    if (!text.trim()) return fill(opinions, warning("Paste a review first."));
    /** @type {{judgement: import("/extension/shared/types").Judgement}} */
    const { judgement } = await call("POST", "check", { text });
    const engines = h("div", { class: "stack" });
    const compareEngines = async () => fill(engines, engineComparison((await call("POST", "check/engines", { text })).engines));
    fill(engines, row(button("Compare the engines", compareEngines, { kind: "quiet" })));
    fill(
      opinions,
      h(
        "div",
        { class: "opinion stack" },
        row(chip(judgement)),
        reasons(judgement),
        judgement.highlights.length > 0 && highlighted(text, judgement.highlights),
        engines,
      ),
    );
  }

  async function compare() {
    const text = field.value;
    await run();
    if (!text.trim()) return;
    fill(trained, note("Loading your models. Each transformer takes a few seconds."));
    try {
      /** @type {{models: Trained[]}} */
      const { models } = await call("POST", "check/trained", { text });
      fill(trained, field.value === text && comparison(models));
    } catch (error) {
      fill(trained);
      throw error;
    }
  }

  const { available } = await call("GET", "check/trained");
  const checkButton = button("Check", run, { kind: "primary" });
  field.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) checkButton.click();
  });
  return [
    heading("Check", "Nothing you check here enters your history."),
    card(
      "One review",
      field,
      row(
        checkButton,
        available && button("Compare my trained models", compare),
        note("On a shop's page there is more to go on than the text."),
      ),
      opinions,
      trained,
    ),
    ...(await uploadCards(left)),
  ];
}
