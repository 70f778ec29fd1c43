/** One listing: its grade, timeline, typical phrases and reviews. */

import { fill, h } from "/extension/shared/dom.js";
import { call, download } from "../api.js";
import { ago, counted } from "../format.js";
import { keepFresh, newsDetector } from "../fresh.js";
import { button, card, columns, confirmed, heading, note, row, toast } from "../parts.js";
import { reviewList } from "../review-list.js";
import { summaryCards } from "../summary.js";
import { timeline } from "./timeline.js";

/**
 * @typedef {object} Report
 * @property {import("/extension/shared/types").Listing & {site_name: string, url: string}} listing
 * @property {number} visited_at
 * @property {import("../summary.js").Summary} summary
 * @property {import("../review-list.js").Review[]} reviews
 * @property {Record<"flagged" | "others", [string, number][]>} phrases
 */

/**
 * @param {string} title
 * @param {[string, number][]} phrases
 */
function typical(title, phrases) {
  const items = phrases.map(([phrase, count]) => h("li", {}, phrase, h("span", { class: "muted" }, ` ×${count}`)));
  return card(title, items.length ? h("ul", { class: "phrases" }, items) : note("None recurs often enough."));
}

/** @type {import("../main.js").View} */
export async function listing({ query, left }) {
  const id = query.get("id") ?? "";
  const asked = new URLSearchParams({ id });
  const figures = h("div", { class: "stack wide" });
  const list = reviewList([], { correct });
  const reviewsCard = card("", note("Flagged ones first. Real reviewers do get flagged."), list.element);
  const isNews = newsDetector();

  async function draw() {
    /** @type {Report} */
    const report = await call("GET", `listing?${asked}`);
    if (!isNews(report)) return report;
    fill(
      figures,
      summaryCards(report),
      card("Dates and stars", timeline(report.reviews)),
      columns(
        typical("Typical of its flagged reviews", report.phrases.flagged),
        typical("Typical of its other reviews", report.phrases.others),
      ),
    );
    fill(reviewsCard.children[0], counted(report.reviews.length, "review"));
    list.update(report.reviews);
    return report;
  }

  /** @type {import("../review-list.js").Correct} */
  async function correct(review, fake) {
    await call("POST", "../corrections", { listing: id, review, fake });
    await draw();
    toast(fake === null ? "Correction withdrawn." : "Correction saved.");
  }

  async function erase() {
    const consequence = "Its reviews go for good, with your corrections of those that no other listing shows.";
    if (!(await confirmed(`Erase “${name}”?`, consequence, "Erase"))) return;
    await call("DELETE", `listing?${asked}`);
    location.replace("#/listings");
    toast("Erased.");
  }

  const { listing: facts, visited_at } = await draw();
  const name = facts.name ?? id;
  keepFresh(left, draw);
  const link = h("a", { href: facts.url, target: "_blank", rel: "noreferrer" }, `Open on ${facts.site_name}`);
  return [
    h(
      "div",
      { class: "row apart" },
      heading(name, `Last visited ${ago(visited_at)} · `, link),
      row(
        button("Evidence report", () => download(`listing/report?${asked}`, "unshill-evidence.html")),
        button("Erase this listing", erase, { kind: "danger" }),
      ),
    ),
    figures,
    reviewsCard,
  ];
}
