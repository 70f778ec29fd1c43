/** How an uploaded table is being read, with a menu for each choice. */

import { h } from "/extension/shared/dom.js";
import { UNKNOWN, day, number } from "../format.js";
import { attempt, button, note, row, table, warning } from "../parts.js";
import { SETTINGS } from "./file-options.js";

/**
 * @typedef {object} Preview
 * @property {string} name
 * @property {Record<string, string>} choices What the user has chosen so far, by option.
 * @property {string | null} problem
 * @property {string | null} option The one that would settle the problem.
 * @property {string | null} [likely] That option's likeliest value.
 * @property {string | null} form
 * @property {string} format
 * @property {string[]} remarks
 * @property {string[]} sheets
 * @property {Record<string, string>} examples By column.
 * @property {Record<string, string>} columns By field.
 * @property {Record<string, any>[]} rows
 */

const FIELDS = {
  text: "Review text",
  more_text: "Second half of the text",
  rating: "Stars",
  date: "Date",
  item: "Product or business",
  item_name: "Its name",
  reviewer: "Reviewer",
  verified: "Verified purchase",
  reviewer_reviews: "Reviewer's review count",
  reviewer_friends: "Reviewer's friend count",
  title: "Title",
  id: "Review id",
  link: "Link to the review",
  vine: "Vine",
};

/** After one of these changes, the columns are other ones. */
const RESHAPING = ["sheet", "format", "delimiter", "encoding"];

/**
 * @param {string} field
 * @param {Record<string, any>} review
 */
function cell(field, review) {
  const value = review[field];
  if (value == null || value === "") return UNKNOWN;
  if (typeof value === "boolean") return value ? "yes" : "no";
  const text = field === "date" ? (review.approximate_date ? "about " : "") + day(value) : value;
  return h("span", { class: "clipped", dir: "auto" }, text);
}

/**
 * @param {Preview} preview
 * @param {Record<"change" | "judge", (choices: URLSearchParams) => Promise<void>> & {cancel: () => unknown}} actions
 */
export function previewForm(preview, { change, judge, cancel }) {
  const choices = new URLSearchParams(preview.choices);

  /**
   * @param {string} option
   * @param {string | null} value Null leaves it to Unshill.
   */
  function choose(option, value) {
    if (value === null) choices.delete(option);
    else choices.set(option, value);
    if (RESHAPING.includes(option)) for (const field in FIELDS) choices.delete(`column_${field}`);
    attempt(() => change(choices));
  }

  /**
   * @param {string} option
   * @param {string} label
   * @param {[value: string, text: string][]} entries The first has no value.
   * @param {string} [current]
   */
  function menu(option, label, entries, current = preview.choices[option] ?? "") {
    const listed = entries.map(([value, text]) => h("option", { value, selected: value === current }, text));
    const select = h("select", { id: `choose-${option}`, "aria-invalid": option === preview.option && "true" }, listed);
    select.addEventListener("change", () => choose(option, select.value || (option.startsWith("column_") ? "" : null)));
    return h("div", { class: "menu" }, h("label", { for: select.id }, label), select);
  }

  /** @type {[string, string][]} */
  const columns = Object.entries(preview.examples).map(([name, example]) => [
    name,
    example ? `${name}  (${example.length > 30 ? `${example.slice(0, 30)}…` : example})` : name,
  ]);
  const fields = Object.entries(FIELDS).map(([field, label]) =>
    menu(`column_${field}`, label, [["", "none"], ...columns], preview.columns[field] ?? ""),
  );
  const settings = Object.entries(SETTINGS).map(([option, [label, entries]]) =>
    menu(option, label, [["", "automatic"], ...Object.entries(entries)]),
  );
  /** @type {[string, string][]} */
  const sheets = preview.sheets.map((sheet) => [sheet, sheet]);
  if (sheets.length > 1) settings.unshift(menu("sheet", "Worksheet", [["", "automatic"], ...sheets]));
  const oneItem = h("input", { type: "checkbox", id: "choose-one-item", checked: choices.has("one_item") });
  oneItem.addEventListener("change", () => choose("one_item", oneItem.checked ? "true" : null));

  const read = Object.entries(FIELDS).filter(([field]) => field in preview.columns && field !== "more_text");
  const sample = preview.rows.map((review) => [
    number(review.number),
    ...read.map(([field], place) => (review.error ? place === 0 && `Not read: ${review.error}.` : cell(field, review))),
  ]);
  const unused = Object.keys(preview.examples).filter((name) => !Object.values(preview.columns).includes(name));
  const { option, likely } = preview;
  const isSettled = !preview.problem || preview.option === "column_text";
  return [
    h("h3", {}, `How ${preview.name} is read`),
    preview.problem && warning(`${preview.problem} Choose below.`),
    option &&
      likely &&
      row(button(`That is right: read it as ${SETTINGS[option][1][likely] ?? likely}`, () => choose(option, likely))),
    !preview.problem && h("ul", { class: "findings" }, [preview.form, ...preview.remarks].map((text) => h("li", {}, text))),
    sample.length > 0 && table("The first rows", ["Row", ...read.map(([, label]) => label)], sample),
    columns.length > 0 && h("div", { class: "menus" }, fields),
    !preview.problem && unused.length > 0 && note(`Columns not used: ${unused.slice(0, 40).join(", ")}.`),
    h(
      "details",
      { open: !isSettled || columns.length < 2 || ["sheet", ...Object.keys(SETTINGS)].some((name) => choices.has(name)) },
      h("summary", {}, "Dates, ratings and file format"),
      h("div", { class: "menus" }, settings),
    ),
    h("label", {}, oneItem, " All these reviews are of one product or business"),
    !preview.problem &&
      !("item" in preview.columns || oneItem.checked) &&
      note("Without a product or business, reviews are compared only for copies, and there is no grade."),
    row(!preview.problem && button("Judge the reviews", () => judge(choices), { kind: "primary" }), button("Cancel", cancel)),
  ];
}
