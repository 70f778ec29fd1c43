/** A judged upload: its items ranked, and the reviews of the one that is chosen. */

import { fill, h } from "/extension/shared/dom.js";
import { grade } from "/extension/shared/verdict.js";
import { call, download } from "../api.js";
import { UNKNOWN, counted, number } from "../format.js";
import { attempt, button, card, note, redraw, row, table, verdictBar, warning } from "../parts.js";
import { reviewList } from "../review-list.js";
import { summaryCards } from "../summary.js";
import { timeline } from "./timeline.js";

/** @import { Summary, Verdict } from "/extension/shared/types" */
/** @typedef {Summary & {item: string, item_name?: string}} Item */
/**
 * @typedef {object} Done
 * @property {"done"} state
 * @property {string} name
 * @property {string} ending
 * @property {number} scored
 * @property {Record<Verdict, number>} verdicts
 * @property {number} bad_count
 * @property {{number: number, message: string}[]} bad_rows
 * @property {string[]} account
 * @property {Item[]} items The most manipulated first.
 * @property {number} item_count
 * @property {number} loose_count Of rows without an item.
 */

const BAD_ROWS_SHOWN = 10;
const ITEMS_AT_ONCE = 10;

/**
 * @param {Done} done
 * @param {() => unknown} discard
 */
export function resultView(done, discard) {
  const { name, scored, bad_count, items, item_count, loose_count } = done;
  const stem = name.replace(/\.gz$/, "").replace(/\.[^.]*$/, "");
  const ranking = h("div", { class: "stack" });
  const detail = h("div", { class: "stack wide" });
  const hasSeveral = item_count + Number(loose_count > 0) > 1;
  let shown = ITEMS_AT_ONCE;
  let asked = "";

  /**
   * @param {number | null} rank Null for the rows without an item.
   * @param {boolean} [andLook]
   */
  async function open(rank, andLook = false) {
    const query = (asked = rank === null ? "" : `?rank=${rank}`);
    const found = await call("GET", `upload/reviews${query}`);
    if (query !== asked) return;
    const title = h("h2", { tabindex: -1, dir: "auto" }, found.name);
    const report = () => download(`upload/report${query}`, `${stem}-evidence.html`);
    const isPart = found.total > found.reviews.length;
    fill(
      detail,
      h("div", { class: "row apart" }, title, hasSeveral && rank !== null && button("Report on this item", report)),
      found.summary && summaryCards(found),
      found.summary && card("Dates and stars", timeline(found.reviews)),
      card(
        isPart ? `${number(found.reviews.length)} of ${counted(found.total, "review")}` : counted(found.reviews.length, "review"),
        note("Flagged ones first. Real reviewers do get flagged.", isPart && " The result to download has them all."),
        reviewList(found.reviews.map((/** @type {any} */ review) => ({ ...review, url: review.link }))).element,
      ),
    );
    if (andLook) title.focus();
  }

  function drawRanking() {
    const rows = items.slice(0, shown).map((item, rank) => [
      grade(item.grade),
      button(item.item_name ?? item.item, () => open(rank, true), { kind: "quiet", dir: "auto" }),
      `${number(item.likely_fake + item.suspicious)} of ${number(item.seen)}`,
      item.direction ?? UNKNOWN,
      item.finding.text,
    ]);
    const more = () => {
      shown += 5 * ITEMS_AT_ONCE;
      drawRanking();
    };
    redraw(
      ranking,
      h("h3", {}, `${counted(item_count, "item")}, the most manipulated first`),
      table("Items", ["Grade", "Item", "Flagged", "Direction", "Finding"], rows),
      shown >= items.length && items.length < item_count && note(`Only the first ${items.length} are listed.`),
      row(
        shown < items.length && button("Show more items", more, { id: "more-items" }),
        loose_count > 0 && button(`${counted(loose_count, "review")} without an item`, () => open(null, true)),
      ),
    );
  }

  if (hasSeveral) drawRanking();
  if (scored > 0) attempt(() => open(item_count > 0 ? 0 : null));
  const bad = done.bad_rows.slice(0, BAD_ROWS_SHOWN).map(({ number, message }) => h("li", {}, `Row ${number}: ${message}.`));
  return [
    card(
      `${name}: ${counted(scored, "review")}`,
      verdictBar(done.verdicts),
      bad_count > 0 && warning(`${counted(bad_count, "more row")} could not be read.`),
      bad.length > 0 && h("ul", { class: "findings" }, bad),
      bad.length < bad_count && note("The result names every one."),
      done.account.length > 0 && h("ul", { class: "findings" }, done.account.map((text) => h("li", {}, text))),
      row(
        button("Download the result", () => download("upload/result", `${stem}-checked${done.ending}`), { kind: "primary" }),
        button("Evidence report", () => download("upload/report", `${stem}-evidence.html`)),
        button("Discard", discard),
      ),
      hasSeveral && ranking,
    ),
    detail,
  ];
}
