/** What the user can say about a file. */

import { h } from "/extension/shared/dom.js";

/** @type {Record<string, [label: string, choices: Record<string, string>]>} */
export const SETTINGS = {
  date_order: ["Order in dates", { "day-first": "day first", "month-first": "month first", "year-first": "year first" }],
  rating_scale: ["Best rating", { 5: "5", 10: "10", 100: "100" }],
  encoding: [
    "Encoding",
    {
      "utf-8": "UTF-8",
      "utf-16": "UTF-16",
      cp1252: "Western European (Windows)",
      cp1250: "Central European (Windows)",
      cp1251: "Cyrillic (Windows)",
      cp1253: "Greek (Windows)",
      cp1254: "Turkish (Windows)",
      "mac-roman": "Western European (Mac)",
      cp932: "Japanese",
      gb18030: "Chinese",
      cp949: "Korean",
    },
  ],
  format: [
    "Format",
    {
      csv: "CSV or TSV",
      json: "JSON",
      jsonl: "JSON Lines",
      xlsx: "workbook",
      text: "text, a review a line",
      paragraphs: "text, a review a paragraph",
    },
  ],
  delimiter: ["Separator", { ",": "comma", ";": "semicolon", "\t": "tab", "|": "bar" }],
};

/**
 * For a form without a preview, whose messages name the command line's options.
 * @type {[name: string, label: string, flag: string, choices?: Record<string, string>][]}
 */
export const OPTIONS = [
  ["column_text", "Column of the text", "--column text="],
  ["column_date", "Column of the date", "--column date="],
  ["date_order", SETTINGS.date_order[0], "--date-order", SETTINGS.date_order[1]],
  ["sheet", "Worksheet", "--sheet"],
  ["format", SETTINGS.format[0], "--format", SETTINGS.format[1]],
  ["delimiter", SETTINGS.delimiter[0], "--delimiter", SETTINGS.delimiter[1]],
  ["encoding", SETTINGS.encoding[0], "--encoding", SETTINGS.encoding[1]],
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
 * @param {HTMLFormElement} [form]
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
