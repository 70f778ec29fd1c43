/** Reviews with their verdicts, flagged ones first. One ring or burst can be shown by itself. */

import { h } from "/extension/shared/dom.js";
import { highlighted } from "/extension/shared/passages.js";
import { chip, reasons } from "/extension/shared/verdict.js";
import { isFlagged } from "/extension/shared/wording.js";
import { counted, day, number } from "./format.js";
import { button, redraw, row } from "./parts.js";

/**
 * @typedef {import("/extension/shared/types").Judgement & {id: string, title?: string | null, text: string,
 *   rating: number | null, date: string | null, approximate_date?: boolean, url?: string | null,
 *   language?: string | null}} Review
 */
/** @typedef {(id: string, fake: boolean | null) => Promise<void>} Correct */
/** @typedef {{name: string, ids: Set<string>}} Selection */

const BATCH = 50;
const MOST_GROUPS = 12;

/** @param {Review} review */
const groupsOf = (review) => new Set(review.reasons.flatMap(({ group }) => group ?? []));

/**
 * @param {Review[]} reviews
 * @returns {Map<string, Selection>} By a key that lasts through corrections.
 */
function selections(reviews) {
  const idsOf = (/** @type {Review[]} */ some) => new Set(some.map(({ id }) => id));
  const found = new Map([
    ["all", { name: "All", ids: idsOf(reviews) }],
    ["flagged", { name: "Flagged", ids: idsOf(reviews.filter(isFlagged)) }],
    ["ai", { name: "AI-written", ids: idsOf(reviews.filter((review) => review.ai_written)) }],
  ]);
  const memberships = reviews.flatMap((review) => [...groupsOf(review)].map((group) => ({ group, review })));
  const counts = { Copies: 0, Burst: 0 };
  for (const [group, members] of Map.groupBy(memberships, (each) => each.group)) {
    if (members.length < 2) continue; // the others are on another listing
    const kind = group.startsWith("ring") ? "Copies" : "Burst";
    const name = ++counts[kind] > 1 ? `${kind} ${counts[kind]}` : kind;
    found.set(group, { name, ids: idsOf(members.map(({ review }) => review)) });
  }
  return found;
}

/**
 * @param {Review} review
 * @param {HTMLElement[]} groupButtons
 * @param {Correct} [correct]
 */
function article(review, groupButtons, correct) {
  const flagged = isFlagged(review);
  const options = /** @type {const} */ ({ id: `correct-${review.id}`, kind: "quiet" });
  const date = review.date && `${review.approximate_date ? "about " : ""}${day(review.date)}`;
  const facts = [review.rating && counted(review.rating, "star"), date].filter(Boolean).join(" · ");
  const link = review.url && h("a", { href: review.url, target: "_blank", rel: "noreferrer" }, "On the site");
  return h(
    "article",
    { class: "review stack" },
    row(
      chip(review),
      h("span", { class: "muted grows" }, facts, facts && link && " · ", link),
      correct &&
        (review.correction == null
          ? button(flagged ? "Mark as not fake" : "Mark as fake", () => correct(review.id, !flagged), options)
          : button("Undo", () => correct(review.id, null), options)),
    ),
    review.title && h("h3", { dir: "auto" }, review.title),
    // Japanese and Chinese draw some of their shared characters differently.
    h("div", { lang: review.language ?? "" }, highlighted(review.text, review.highlights)),
    reasons(review),
    groupButtons.length > 0 && row(groupButtons),
  );
}

/**
 * @param {Review[]} reviews Each with an id of its own.
 * @param {{correct?: Correct}} options Without `correct`, no verdict can be overruled.
 */
export function reviewList(reviews, { correct } = {}) {
  const element = h("div", { class: "review-list" });
  /** @type {Set<string>} Only added to, so that a corrected review does not jump away. */
  const order = new Set();
  /** @type {Map<string, Selection>} */
  let choices = new Map();
  /** @type {[key: string, ids: Set<string> | undefined]} */
  let chosen = ["all", undefined];
  let shown = BATCH;

  /** @param {string} key */
  function choose(key) {
    [chosen, shown] = [[key, key === "all" ? undefined : choices.get(key)?.ids], BATCH];
    draw();
    document.getElementById(`show-${key}`)?.focus();
  }

  /** @param {Review} review */
  const groupButtons = (review) =>
    [...groupsOf(review)].flatMap((group) => {
      const size = group !== chosen[0] && choices.get(group)?.ids.size;
      if (!size) return [];
      const label = group.startsWith("ring") ? `Compare the ${size} copies` : `Show the ${size} in this burst`;
      return button(label, () => choose(group), { kind: "quiet" });
    });

  function draw() {
    const [current, ids] = chosen;
    const offered = [...choices].filter(([key, choice], at) => key === current || (choice.ids.size && at < MOST_GROUPS));
    const filters = offered.map(([key, choice]) =>
      button(`${choice.name} (${number(choice.ids.size)})`, () => choose(key), {
        id: `show-${key}`,
        "aria-pressed": String(key === current),
      }),
    );
    const byId = new Map(reviews.map((review) => [review.id, review]));
    const listed = [...order].filter((id) => !ids || ids.has(id)).flatMap((id) => byId.get(id) ?? []);
    const showMore = () => {
      shown += BATCH;
      draw();
    };
    redraw(
      element,
      (filters.length > 1 || current !== "all") && h("div", { class: "row filters", role: "group", "aria-label": "Show" }, filters),
      listed.slice(0, shown).map((review) => article(review, groupButtons(review), correct)),
      shown < listed.length && button("Show more", showMore, { id: "more" }),
    );
  }

  /** @param {Review[]} latest */
  function update(latest) {
    reviews = latest;
    for (const { id } of [...reviews.filter(isFlagged), ...reviews]) order.add(id);
    choices = selections(reviews);
    draw();
  }

  update(reviews);
  return { element, update };
}
