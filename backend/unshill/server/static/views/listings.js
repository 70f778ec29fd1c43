/** The listings seen: search, sort and paging. */

import { fill, h } from "/extension/shared/dom.js";
import { grade } from "/extension/shared/verdict.js";
import { call } from "../api.js";
import { ago, number, percent } from "../format.js";
import { judgingNotice, keepFresh, newsDetector } from "../fresh.js";
import { attempt, button, heading, note, pageButtons, redraw, row, table } from "../parts.js";

/**
 * @typedef {object} Found
 * @property {string} id
 * @property {string} site_name
 * @property {string | null} name
 * @property {number} visited_at
 * @property {number} seen
 * @property {number} judged
 * @property {number} flagged
 * @property {number | null} fake_ratio
 * @property {string | null} grade
 */

const COLUMNS = { name: "Listing", flagged: "Flagged", seen: "Reviews", visited: "Last visit" };
const TYPING_PAUSE_MS = 150;

/** @param {Found} listing */
function cells(listing) {
  const link = h("a", { href: `#/listing?${new URLSearchParams({ id: listing.id })}` }, listing.name ?? listing.id);
  const aside = (/** @type {string} */ text) => h("span", { class: "muted aside" }, text);
  return [
    h("div", { class: "named" }, grade(listing.grade), h("div", {}, link, aside(listing.site_name))),
    [percent(listing.fake_ratio), aside(`${number(listing.flagged)} of ${number(listing.judged)} judged`)],
    number(listing.seen),
    ago(listing.visited_at).replace(/^on /, ""),
  ];
}

/** @type {import("../main.js").View} */
export async function listings({ query, left }) {
  const asked = { search: "", order: "visited", descending: "true", page: "1", ...Object.fromEntries(query) };
  const results = h("div", { class: "stack" });
  const status = h("p", { class: "muted", role: "status" });
  const pager = row();
  const judging = h("p", { class: "notice", role: "status" });
  const drawn = keepFresh(left, () => ask({ page: asked.page }));
  const isNews = newsDetector();
  let latest = 0;

  /** @param {Partial<typeof asked>} change */
  async function ask(change) {
    const parameters = new URLSearchParams(Object.assign(asked, { page: "1" }, change));
    const turn = ++latest;
    /** @type {{listings: Found[], page: number, more: boolean, outdated: number}} */
    const found = await call("GET", `listings?${parameters}`);
    // The address changes a moment before `left` fires.
    if (turn !== latest || left.aborted || !location.hash.startsWith("#/listings")) return;
    const { page } = found;
    parameters.set("page", (asked.page = `${page}`));
    // Back from a listing then returns to the same rows.
    history.replaceState(null, "", `#/listings?${parameters}`);
    drawn(found.outdated > 0);
    if (!isNews([asked, found])) return;
    const headers = Object.entries(COLUMNS).map(header);
    const none = asked.search ? "No listing matches." : "Nothing yet. The listings you open will appear here.";
    redraw(results, found.listings.length > 0 && table("Listings", headers, found.listings.map(cells)));
    fill(status, found.listings.length ? `Page ${page}${found.more ? "" : ` of ${page}`}` : none);
    redraw(pager, pageButtons(page, found.more, (next) => ask({ page: `${next}` })));
    fill(judging, judgingNotice(found.outdated));
  }

  /** @param {[string, string]} column */
  function header([order, name]) {
    const isCurrent = order === asked.order;
    const isDescending = asked.descending === "true";
    const sort = () => ask({ order, descending: String(isCurrent ? !isDescending : order !== "name") });
    return h(
      "th",
      { scope: "col", "aria-sort": isCurrent && (isDescending ? "descending" : "ascending") },
      button(name, sort, { id: `sort-${order}`, class: "sort" }),
    );
  }

  let typing = 0;
  const search = h("input", {
    type: "search",
    class: "search",
    value: asked.search,
    "aria-label": "Search listings",
    placeholder: "Search by name, id or address",
    input() {
      clearTimeout(typing);
      typing = window.setTimeout(() => attempt(() => ask({ search: search.value })), TYPING_PAUSE_MS);
    },
  });
  await ask({ page: asked.page });
  return [
    heading("Listings"),
    judging,
    h("div", { class: "card stack listings" }, search, results, h("div", { class: "row apart" }, status, pager)),
    note("A grade rests only on the reviews you have seen. A question mark means too little to go on."),
  ];
}
