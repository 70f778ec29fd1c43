/** One listing: its grade, timeline, typical phrases and reviews. */

import { h } from "/extension/shared/dom.js";
import { highlighted } from "/extension/shared/passages.js";
import { chip, grade, reasons } from "/extension/shared/verdict.js";
import { isFlagged } from "/extension/shared/wording.js";
import { call } from "../api.js";
import { UNKNOWN, ago, counted, day, number, percent } from "../format.js";
import { button, card, columns, confirmed, heading, note, redraw, row, toast, verdictBar } from "../parts.js";
import { siteName } from "./listings.js";
import { timeline } from "./timeline.js";

/**
 * @typedef {import("/extension/shared/types").Judgement & {id: string, title: string | null, text: string,
 *   rating: number | null, date: string | null}} Review
 */
/**
 * @typedef {Record<"seen" | "judged" | "likely_fake" | "suspicious" | "reviews_for_grade", number> &
 *   Record<"fake_ratio" | "average_seen" | "average_adjusted", number | null> &
 *   {grade: string | null, interval: [number, number] | null, context: {text: string}[],
 *   main_reasons: {text: string, count: number}[]}} Summary
 */
/**
 * @typedef {object} Report
 * @property {{id: string, site: string, url: string, name: string | null, average: number | null,
 *   rating_count: number | null}} listing
 * @property {number} visited_at
 * @property {Summary} summary
 * @property {Review[]} reviews
 * @property {Record<"flagged" | "others", [string, number][]>} phrases
 */

const BATCH = 50;

/** @param {Report} report */
function fakeShare({ summary, listing }) {
  const { seen, judged, likely_fake, suspicious, interval } = summary;
  const flagged = likely_fake + suspicious;
  return card(
    "Fake share",
    h(
      "div",
      { class: "named large" },
      grade(summary.grade),
      h(
        "div",
        {},
        h("b", {}, summary.grade ? `${percent(summary.fake_ratio)} flagged` : "Too few reviews to grade"),
        note(`${number(flagged)} of ${counted(judged, "judged review")} flagged`),
      ),
    ),
    verdictBar({ likely_fake, suspicious, no_signs: judged - flagged, not_judged: seen - judged }),
    note(
      !summary.grade && `A grade takes ${summary.reviews_for_grade} judged reviews. `,
      interval && `The true share could be ${percent(interval[0])} to ${percent(interval[1])}. `,
      (listing.rating_count ?? 0) >= seen && `Based on ${seen} of ${counted(listing.rating_count ?? 0, "rating")}.`,
    ),
  );
}

/** @param {Report} report */
function ratings({ summary, listing }) {
  const averages = Object.entries({
    "Site's rating": listing.average,
    "Reviews seen": summary.average_seen,
    "Without flagged": summary.average_adjusted,
  }).map(([name, stars]) =>
    h("div", {}, h("dt", { class: "muted" }, name), h("dd", {}, stars ? `${stars.toFixed(1)} ★` : UNKNOWN)),
  );
  const findings = [
    ...summary.main_reasons.map(({ text, count }) => `${text}: ${counted(count, "review")}`),
    ...summary.context.map(({ text }) => text),
  ].map((text) => h("li", {}, text));
  return card(
    "Ratings and findings",
    h("dl", { class: "averages" }, averages),
    findings.length ? h("ul", { class: "reasons" }, findings) : note("Nothing stands out."),
  );
}

/**
 * @param {string} title
 * @param {[string, number][]} phrases
 */
function typical(title, phrases) {
  const items = phrases.map(([phrase, count]) => h("li", {}, phrase, h("span", { class: "muted" }, ` ×${count}`)));
  return card(title, items.length ? h("ul", { class: "phrases" }, items) : note("None recurs often enough."));
}

/**
 * @param {Review} review
 * @param {(fake: boolean | null) => Promise<void>} correct
 */
function article(review, correct) {
  const flagged = isFlagged(review);
  const options = /** @type {const} */ ({ id: `correct-${review.id}`, kind: "quiet" });
  const facts = [review.rating && counted(review.rating, "star"), review.date && day(review.date)];
  return h(
    "article",
    { class: "review stack" },
    row(
      chip(review),
      h("span", { class: "muted grows" }, facts.filter(Boolean).join(" · ")),
      review.correction === null
        ? button(flagged ? "Mark as not fake" : "Mark as fake", () => correct(!flagged), options)
        : button("Undo", () => correct(null), options),
    ),
    review.title && h("h3", { dir: "auto" }, review.title),
    highlighted(review.text, review.highlights),
    reasons(review),
  );
}

/** @type {import("../main.js").View} */
export async function listing({ query }) {
  const path = `listing?${new URLSearchParams({ id: query.get("id") ?? "" })}`;
  /** @type {Report} */
  let report = await call("GET", path);
  const { id, name, url } = report.listing;
  // Fixed on arrival, so that a corrected review does not jump away.
  const order = report.reviews.toSorted((a, b) => Number(isFlagged(b)) - Number(isFlagged(a))).map((one) => one.id);
  const figures = h("div", { class: "stack wide" });
  const list = h("div");
  let shown = BATCH;

  function draw() {
    redraw(
      figures,
      columns(fakeShare(report), ratings(report)),
      card("Dates and stars", timeline(report.reviews)),
      columns(
        typical("Typical of its flagged reviews", report.phrases.flagged),
        typical("Typical of its other reviews", report.phrases.others),
      ),
    );
    const byKey = new Map(report.reviews.map((review) => [review.id, review]));
    const reviews = order.slice(0, shown).flatMap((key) => byKey.get(key) ?? []);
    const showMore = () => {
      shown += BATCH;
      draw();
    };
    redraw(
      list,
      reviews.map((review) => article(review, (fake) => correct(review.id, fake))),
      shown < order.length && button("Show more", showMore, { id: "more" }),
    );
  }

  /**
   * @param {string} review
   * @param {boolean | null} fake
   */
  async function correct(review, fake) {
    await call("POST", "../corrections", { listing: id, review, fake });
    report = await call("GET", path);
    draw();
    toast(fake === null ? "Correction withdrawn." : "Correction saved.");
  }

  async function erase() {
    const consequence = "Its reviews and your corrections of them go for good.";
    if (!(await confirmed("Erase this listing?", consequence, "Erase"))) return;
    await call("DELETE", path);
    location.replace("#/listings");
    toast("Erased.");
  }

  draw();
  const link = h("a", { href: url, target: "_blank", rel: "noreferrer" }, `Open on ${siteName(report.listing)}`);
  return [
    h(
      "div",
      { class: "row apart" },
      heading(name ?? id, `Last visited ${ago(report.visited_at)} · `, link),
      button("Erase this listing", erase, { kind: "danger" }),
    ),
    figures,
    card(counted(order.length, "review"), note("Flagged ones first. Real reviewers do get flagged."), list),
  ];
}
