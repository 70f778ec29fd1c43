/** Uploads a table or a saved page, shows the progress, and offers the result. */

import { fill, h } from "/extension/shared/dom.js";
import { grade } from "/extension/shared/verdict.js";
import { call, download } from "../api.js";
import { counted, number } from "../format.js";
import { attempt, button, card, note, row, verdictBar, warning } from "../parts.js";

/**
 * @typedef {object} Status
 * @property {"none" | "working" | "done" | "failed"} state
 * @property {string} name
 * @property {number} done
 * @property {number | null} total Null while the rows are being counted.
 * @property {string} message
 * @property {number} scored
 * @property {Record<import("/extension/shared/types").Verdict, number>} verdicts
 * @property {number} bad_count
 * @property {{number: number, message: string}[]} bad_rows
 * @property {{grade: string | null}} [summary] Of a saved page.
 */

const POLL_MS = 250;
const BAD_ROWS_SHOWN = 10;

/**
 * Messages about a file name the command line's options, so each label gives that name too.
 * @type {[name: string, label: string, flag: string, choices?: Record<string, string>][]}
 */
export const OPTIONS = [
  ["column_text", "Column of the text", "--column text="],
  ["column_rating", "Column of the stars", "--column rating="],
  ["column_date", "Column of the date", "--column date="],
  ["column_item", "Column of the product", "--column item="],
  ["date_order", "Order in dates", "--date-order", { "day-first": "day first", "month-first": "month first" }],
  ["sheet", "Worksheet", "--sheet"],
  [
    "format",
    "Format",
    "--format",
    {
      csv: "CSV or TSV",
      json: "JSON",
      jsonl: "JSON Lines",
      xlsx: "xlsx",
      text: "text, a review a line",
      paragraphs: "text, a review a paragraph",
    },
  ],
  ["delimiter", "Delimiter", "--delimiter", { ",": "comma", ";": "semicolon", "\t": "tab", "|": "bar" }],
  ["encoding", "Encoding", "--encoding"],
];

/** @param {(typeof OPTIONS)[number]} option */
export function optionField([name, label, flag, choices]) {
  const listed = Object.entries({ "": "automatic", ...choices }).map(([value, text]) => h("option", { value }, text));
  const control = choices ? h("select", { name }, listed) : h("input", { name, placeholder: "automatic" });
  return h("label", {}, h("span", {}, `${label} `, h("code", {}, flag)), control);
}

/**
 * The query that goes with a file: its name, and the options in the form.
 * @param {File} file
 * @param {HTMLFormElement} form
 */
export async function fileQuery(file, form) {
  const query = new URLSearchParams({ name: file.name });
  for (const [name, value] of new FormData(form)) if (value) query.set(name, String(value));
  // A browser refuses to send a file that was edited after it was chosen.
  await file.slice(0, 1).arrayBuffer().catch(() => {
    throw new Error("The file has changed or moved. Choose it again.");
  });
  return query;
}

/** @param {Status} status */
function outcome({ name, scored, verdicts, bad_count, bad_rows, summary }) {
  const listed = bad_rows.slice(0, BAD_ROWS_SHOWN).map((bad) => h("li", {}, `Row ${bad.number}: ${bad.message}.`));
  return [
    h("div", { class: "named" }, summary && grade(summary.grade), h("b", {}, `${name}: ${counted(scored, "review")}`)),
    ...verdictBar(verdicts),
    bad_count > 0 && warning(`${number(bad_count)} more could not be read.`),
    listed.length > 0 && h("ul", { class: "reasons" }, listed),
    listed.length > 0 && listed.length < bad_count && note("The result names every one."),
  ];
}

/** @param {AbortSignal} left */
export async function uploadCard(left) {
  const picker = h("input", { type: "file", "aria-label": "File to check" });
  const form = h("form", { class: "options", submit: (event) => event.preventDefault() }, OPTIONS.map(optionField));
  const options = h("details", {}, h("summary", {}, "Options for tables"), form);
  const bar = h("progress", { "aria-label": "Progress" });
  const progress = h("span", { class: "muted grows" });
  const working = h("div", { class: "stack" }, bar, row(progress, button("Cancel", discard)));
  const result = h("div", { class: "stack", "aria-live": "polite" });
  let polling = 0;

  /** @param {Status} status */
  function show(status) {
    const { state, name, done, total } = status;
    clearTimeout(polling);
    working.hidden = state !== "working";
    if (state === "working") {
      if (total) bar.value = done / total;
      else bar.removeAttribute("value");
      fill(progress, total ? `Judging ${name}: ${number(done)} of ${number(total)} rows` : `Reading ${name}…`);
      polling = window.setTimeout(() => left.aborted || attempt(async () => show(await call("GET", "upload"))), POLL_MS);
    }
    const save = () => download("upload/result", `${name.replace(/\.[^.]*$/, "")}-checked.csv`);
    fill(
      result,
      state === "failed" && warning(status.message),
      state === "done" && outcome(status),
      state === "done" && row(button("Download the result", save, { kind: "primary" }), button("Discard", discard)),
    );
    if (state === "failed" && status.message.includes(" --")) options.open = true;
  }

  async function start() {
    const file = picker.files?.[0];
    if (!file) return fill(result, warning("Choose a file first."));
    const query = await fileQuery(file, form);
    fill(result, note(`Sending ${file.name}…`));
    try {
      show(await call("POST", `upload?${query}`, file));
    } catch (error) {
      fill(result, warning(error instanceof Error ? error.message : String(error)));
    }
  }

  async function discard() {
    show(await call("DELETE", "upload"));
    picker.focus();
  }

  show(await call("GET", "upload"));
  return card(
    "A file",
    note("A saved Amazon or Yelp page, or a table of reviews: CSV, TSV, xlsx, JSON, JSON Lines or plain text."),
    row(picker, button("Check the file", start, { kind: "primary" })),
    options,
    working,
    result,
  );
}
