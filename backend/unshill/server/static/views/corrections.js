/** Every correction that is kept, and the way to delete one. */

import { fill, h } from "/extension/shared/dom.js";
import { say } from "/extension/shared/strings.js";
import { call } from "../api.js";
import { ago } from "../format.js";
import { keepFresh, newsDetector } from "../fresh.js";
import { button, heading, note, pageButtons, redraw, row, toast } from "../parts.js";

/**
 * @typedef {Record<"site" | "site_name" | "review" | "listing" | "text", string> &
 *   Record<"fake" | "in_history" | "replaced", boolean> & {name: string | null, made_at: number}} Correction
 */

/**
 * @param {Correction} correction
 * @param {() => unknown} erase
 */
function article({ site_name, listing, name, text, fake, in_history, replaced, made_at }, erase) {
  const where = in_history ? h("a", { href: `#/listing?${new URLSearchParams({ id: listing })}` }, name ?? listing) : listing;
  return h(
    "article",
    { class: "review stack" },
    row(
      h("span", { class: "chip", "data-verdict": fake ? "likely_fake" : "no_signs" }, say(fake ? "markedFake" : "markedNotFake")),
      h("span", { class: "muted grows" }, `${site_name} · ${ago(made_at)}`),
      button("Delete", erase, { kind: "quiet" }),
    ),
    h("h2", { dir: "auto" }, where),
    text && h("p", { class: "review-text", dir: "auto" }, text),
    !text && !in_history && note("Its text went with the history. The correction applies if you see the review again."),
    replaced && note("Its author has replaced the text since, so this correction no longer applies."),
  );
}

/** @type {import("../main.js").View} */
export async function corrections({ left }) {
  const list = h("div", { class: "card corrections", tabindex: -1 });
  const pager = row();
  const isNews = newsDetector();
  let page = 1;

  /** @param {number} wanted */
  async function draw(wanted) {
    /** @type {{corrections: Correction[], more: boolean}} */
    const found = await call("GET", `corrections?page=${wanted}`);
    if (wanted > 1 && found.corrections.length === 0) return draw(wanted - 1);
    page = wanted;
    if (!isNews(found)) return;
    const articles = found.corrections.map((correction) => article(correction, () => erase(correction)));
    fill(list, articles.length ? articles : note("None yet. Mark a review as fake or not fake, and it appears here."));
    redraw(pager, pageButtons(page, found.more, draw));
  }

  /** @param {Correction} correction */
  async function erase({ site, review }) {
    await call("DELETE", `corrections?${new URLSearchParams({ site, review })}`);
    await draw(page);
    list.focus({ preventScroll: true });
    toast("Deleted.");
  }

  keepFresh(left, () => draw(page));
  await draw(page);
  return [heading("Corrections", "The verdicts that you have overruled. They outlast the history."), list, pager];
}
