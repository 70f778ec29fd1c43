/** Checks a pasted review with each engine, or a whole file. */

import { call } from "../api.js";
import { fill, h } from "../dom.js";
import { UNKNOWN, chance } from "../format.js";
import { button, card, columns, heading, note, row, warning } from "../parts.js";
import { chip, highlighted, reasons } from "../verdict.js";
import { ENGINES } from "./settings.js";
import { uploadCard } from "./upload.js";

/** @typedef {{name: string, error?: string, judgement?: import("../verdict.js").Judgement}} Opinion */

/**
 * @param {string} text
 * @param {Opinion} opinion
 */
function opinionOn(text, { name, error, judgement }) {
  const title = h("h3", {}, ENGINES[name].name);
  if (!judgement) return h("div", { class: "opinion stack" }, title, warning(error ?? ""));
  const probability = judgement.ai_probability === null ? UNKNOWN : chance(judgement.ai_probability);
  return h(
    "div",
    { class: "opinion stack" },
    h("div", { class: "row apart" }, title, h("code", {}, judgement.engine)),
    h("p", {}, h("b", { class: "figure" }, probability), " chance that AI wrote it"),
    row(chip({ ...judgement, fake_probability: null })), // a second number would only confuse
    reasons(judgement),
    judgement.highlights.length > 0 && highlighted(text, judgement.highlights),
  );
}

/** @type {import("../main.js").View} */
export async function check({ left }) {
  const field = h("textarea", { rows: 6, dir: "auto", "aria-label": "Review text", placeholder: "Paste a review" });
  const opinions = h("div", { "aria-live": "polite" });

  async function run() {
    const text = field.value;
    fill(opinions);
    if (!text.trim()) return fill(opinions, warning("Paste a review first."));
    /** @type {{engines: Opinion[]}} */
    const { engines } = await call("POST", "check", { text });
    fill(opinions, columns(engines.map((opinion) => opinionOn(text, opinion))));
  }

  const checkButton = button("Check", run, { kind: "primary" });
  field.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) checkButton.click();
  });
  return [
    heading("Check", "Nothing you check here enters your history."),
    card("One review", field, row(checkButton, note("On a shop's page there is more to go on than the text.")), opinions),
    await uploadCard(left),
  ];
}
