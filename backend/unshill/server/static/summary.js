/** What a listing's reviews add up to. */

import { h } from "/extension/shared/dom.js";
import { grade } from "/extension/shared/verdict.js";
import { UNKNOWN, counted, number, percent } from "./format.js";
import { card, columns, note, verdictBar } from "./parts.js";

/** @typedef {import("/extension/shared/types").Summary & {ai_written: number, free_product: number}} Summary */
/** @typedef {{average?: number | null, rating_count?: number | null}} Facts */

const DIRECTIONS = { boosted: "Boosted", attacked: "Attacked" };

/** @param {[name: string, value: string, detail?: string][]} figures */
function inARow(figures) {
  const items = figures.map(([name, value, detail]) =>
    h("div", {}, h("dt", { class: "muted" }, name), h("dd", {}, value), detail && h("dd", { class: "muted" }, detail)),
  );
  return h("dl", { class: "averages" }, items);
}

/**
 * @param {Summary} summary
 * @param {Facts} listing
 */
function finding(summary, { rating_count }) {
  const { seen, judged, likely_fake, suspicious, interval, direction } = summary;
  const flagged = likely_fake + suspicious;
  return card(
    "What was found",
    h(
      "div",
      { class: "named large" },
      grade(summary.grade),
      h(
        "div",
        {},
        h("b", {}, summary.finding.text),
        note(direction && `${DIRECTIONS[direction]} · `, `${number(flagged)} of ${counted(judged, "judged review")} flagged`),
      ),
    ),
    verdictBar({ likely_fake, suspicious, no_signs: judged - flagged, not_judged: seen - judged }),
    note(
      !summary.grade && judged < summary.reviews_for_grade && `A grade takes ${summary.reviews_for_grade} judged reviews. `,
      interval && `The true share could be ${percent(interval[0])} to ${percent(interval[1])}. `,
      (rating_count ?? 0) >= seen && `Based on ${seen} of ${counted(rating_count ?? 0, "rating")}.`,
    ),
    summary.main_reasons.length + summary.context.length > 0 &&
      h(
        "ul",
        { class: "findings" },
        summary.main_reasons.map(({ text, count }) => h("li", {}, `${text}: ${counted(count, "review")}`)),
        summary.context.map(({ text }) => h("li", {}, text)),
      ),
  );
}

/**
 * @param {Summary} summary
 * @param {Facts} listing
 */
function sharesAndRatings(summary, { average }) {
  const stars = (/** @type {number | null | undefined} */ value) => (value ? `${value.toFixed(1)} ★` : UNKNOWN);
  const flagged = summary.likely_fake + summary.suspicious;
  return card(
    "Shares and ratings",
    inARow([
      ["Flagged as fake", percent(summary.fake_ratio), `${number(flagged)} of ${number(summary.judged)} judged`],
      ["AI-written", percent(summary.ai_share), `${number(summary.ai_written)} of ${number(summary.read)} read`],
      ["Free product", percent(summary.free_product_share), `${number(summary.free_product)} of ${number(summary.seen)} seen`],
    ]),
    note("Real buyers use chatbots and accept free products, so neither counts as fake."),
    inARow([
      ["Site's rating", stars(average)],
      ["Reviews seen", stars(summary.average_seen)],
      ["Without flagged", stars(summary.average_adjusted)],
    ]),
  );
}

/** @param {{summary: Summary, listing?: Facts | null}} report */
export const summaryCards = ({ summary, listing }) =>
  columns(finding(summary, listing ?? {}), sharesAndRatings(summary, listing ?? {}));
