/** Retrains the personal layer, shows before and after, and leads back to the shipped model. */

import { fill, h } from "/extension/shared/dom.js";
import { call } from "../api.js";
import { counted, number } from "../format.js";
import { keepFresh } from "../fresh.js";
import { button, card, columns, heading, note, row, table, toast, warning } from "../parts.js";
import { SENSITIVITIES } from "./settings.js";
import { fileQuery, OPTIONS, optionField } from "./file-options.js";

/**
 * @typedef {object} Report
 * @property {string} outcome
 * @property {string} message
 * @property {string} basis
 * @property {string[]} warnings
 * @property {{name: string, reviews: number, flagged: Record<string, [number, number]>}[]} comparisons
 */
/**
 * @typedef {object} Status
 * @property {boolean} working
 * @property {boolean} has_layer
 * @property {string | null} unused_because
 * @property {Report | null} report
 * @property {number} corrections
 * @property {number} labels Kept from the last labelled file.
 */

/** @param {Report} report */
function reportCard({ outcome, message, basis, warnings, comparisons }) {
  const rows = comparisons.map(({ name, reviews, flagged }) => [
    name,
    number(reviews),
    ...Object.keys(SENSITIVITIES).map((level) => flagged[level].map(number).join(" → ")),
  ]);
  return card(
    "Before and after",
    outcome === "accepted" ? h("p", {}, message) : warning(message),
    rows.length > 0 && [
      table("Flagged before and after", ["Held out", "Reviews", ...Object.values(SENSITIVITIES)], rows),
      note("Reviews flagged by the shipped model → with the new layer, which learned from none of them."),
    ],
    note(basis),
    warnings.map(warning),
  );
}

/** @type {import("../main.js").View} */
export async function learning({ left }) {
  const picker = h("input", { type: "file", "aria-label": "Labelled file" });
  const fields = OPTIONS.map(optionField);
  const labelField = optionField(["label_column", "Column of the labels", "--label-column"]);
  const form = h("form", { class: "options", submit: (event) => event.preventDefault() }, labelField, fields);
  const options = h("details", {}, h("summary", {}, "Options for the file"), form);
  const start = button("Retrain", retrain, { kind: "primary" });
  const state = h("div", { class: "stack", "aria-live": "polite" });
  const result = h("div", { class: "stack", "aria-live": "polite" });

  const progress = card("Learning…", h("progress", { "aria-label": "Progress" }), note("It takes under a minute, and goes on if you leave."));
  // Only while it works: coming back from the file picker must not wipe a message about the file.
  const drawn = keepFresh(left, async () => start.ariaDisabled !== "true" && progress.isConnected && show(await call("GET", "learning")));

  /** @param {Status} status */
  function show({ working, has_layer, unused_because, report, corrections, labels }) {
    const inUse = has_layer && !unused_because;
    const kept = labels > 0 ? `, and ${counted(labels, "label")} kept from your last file` : "";
    fill(
      state,
      h("p", { class: "figure" }, inUse ? "Your personal layer" : "The shipped model"),
      unused_because && warning(unused_because),
      note(`You have ${counted(corrections, "correction")}${kept}.`),
      has_layer && row(button("Back to the shipped model", reset)),
      has_layer && note("That deletes the layer and the labels kept with it. Your corrections stay."),
    );
    const outdated = unused_because && report?.outcome === "accepted";
    fill(result, working ? progress : report && !outdated && reportCard(report));
    drawn(working);
  }

  async function retrain() {
    const file = picker.files?.[0];
    try {
      const path = file ? `learning?${await fileQuery(file, form)}` : "learning";
      fill(result, progress);
      show(await call("POST", path, file));
    } catch (error) {
      const message = error instanceof Error ? error.message : String(error);
      fill(result, warning(message));
      if (message.includes(" --")) options.open = true;
    }
  }

  async function reset() {
    show(await call("DELETE", "learning"));
    toast("The shipped model is in use.");
    start.focus();
  }

  show(await call("GET", "learning"));
  return [
    heading("Learning", "Adapts the detection of AI-written text to you, but only if no more people get that label."),
    columns(
      card("In use", state),
      card(
        "Retrain",
        note(
          "It learns from a table with a text column and a label column that says “ai” or “human”, from the reviews",
          " that you marked as not fake, and from the stored ones. “Fake” does not say who wrote a text, and teaches nothing.",
        ),
        row(picker, start),
        options,
      ),
    ),
    result,
  ];
}
