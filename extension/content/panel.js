// What a badge's panel says, and where it opens.
/** @import { Problem, Reason, Review } from "../shared/types" */
import { h } from "../shared/dom.js";
import { say } from "../shared/strings.js";
import { aiLabel, reasons } from "../shared/verdict.js";
import { chance, finding, isFlagged } from "../shared/wording.js";

/** @typedef {(review: Review, fake: boolean | null) => Promise<Problem | undefined>} Correct */
/**
 * What a panel can do with the rest of its listing.
 * @typedef {object} Surroundings
 * @property {() => Review[]} reviews Those with a badge on this page.
 * @property {(id: string) => void} jumpTo
 * @property {() => Correct | null} corrector Null where nothing is stored.
 */

const GAP = 8;
const LEAST_HEIGHT = 260;

/**
 * @param {Review | null} review
 * @param {Surroundings} surroundings
 * @param {(() => void) | null} reveal Given while the review is hidden.
 */
export function panelContent(review, surroundings, reveal) {
  if (!review) return [heading(say("not_judged")), h("p", {}, say("unreadableReview"))];
  const isEstimate = review.correction === null && review.verdict !== "not_judged";
  const probability = isEstimate ? review.fake_probability : null;
  const explanation = h(
    "div",
    { class: "explanation" },
    reasons(review, (reason) => relatives(review, reason, surroundings)),
    review.ai_written &&
      h("p", { class: "muted" }, aiLabel(), ` ${say("aiChance", chance(review.ai_probability ?? 0))}`),
    review.highlights.length > 0 && !reveal && h("p", { class: "muted" }, ...highlightKey()),
    isEstimate && h("p", { class: "muted" }, say(isFlagged(review) ? "flagCaveat" : "noSignsCaveat")),
    reveal && h("button", { type: "button", class: "button", click: reveal }, say("reveal")),
  );
  const top = heading(finding(review), probability === null ? "" : say("fakeChance", chance(probability)));
  const correct = surroundings.corrector();
  return correct ? [top, explanation, corrections(review, correct)] : [top, explanation];
}

/**
 * The other reviews of a reason's ring or burst, each a link. A group is listed under its first reason only.
 * @param {Review} review
 * @param {Reason} reason
 * @param {Surroundings} surroundings
 */
function relatives(review, reason, { reviews, jumpTo }) {
  const inGroup = (/** @type {Reason} */ { group }) => group === reason.group;
  if (!reason.group || review.reasons.find(inGroup) !== reason) return null;
  const links = reviews()
    .filter(({ id, reasons }) => id !== review.id && reasons.some(inGroup))
    .map(({ id, excerpt }) =>
      h(
        "button",
        { type: "button", click: () => jumpTo(id) },
        excerpt ? say("quoted", excerpt) : say("noText"),
      ),
    );
  return links.length > 0 && h("div", { class: "relatives" }, links);
}

/**
 * Above the badge or below the review, so that the highlighted text stays in sight. It scrolls if it must.
 * @param {HTMLElement} panel
 * @param {Element} badge
 * @param {Element} block
 */
export function placePanel(panel, badge, block) {
  const from = badge.getBoundingClientRect();
  // A review that runs off the screen has to be covered.
  const end = Math.min(
    block.getBoundingClientRect().bottom,
    Math.max(innerHeight - LEAST_HEIGHT, from.bottom),
  );
  const [above, below] = [from.top - 2 * GAP, innerHeight - end - 2 * GAP];
  const isAbove = panel.scrollHeight <= above || (above >= below && above >= LEAST_HEIGHT - 2 * GAP);
  panel.style.maxHeight = `${Math.max(isAbove ? above : below, LEAST_HEIGHT - 2 * GAP)}px`;
  const top = isAbove ? from.top - GAP - panel.offsetHeight : end + GAP;
  const left = Math.max(
    Math.min(from.left, document.documentElement.clientWidth - panel.offsetWidth - GAP),
    GAP,
  );
  panel.style.top = `${top + scrollY}px`;
  panel.style.left = `${left + scrollX}px`;
}

/** @param {string} title */
function heading(title, subtitle = "") {
  const titles = h("div", {}, h("strong", {}, title), subtitle && h("p", { class: "muted" }, subtitle));
  return h(
    "div",
    { class: "heading" },
    h("span", { class: "emblem" }, h("span", { class: "shape" })),
    titles,
  );
}

function highlightKey() {
  return [h("mark", {}, say("highlightKey")), ` ${say("highlightMeaning")}`];
}

/**
 * @param {Review} review
 * @param {Correct} correct
 */
function corrections(review, correct) {
  const failure = h("p", { role: "alert", class: "failure" });
  const button = (/** @type {string} */ label, /** @type {boolean | null} */ fake) => {
    const click = async (/** @type {Event} */ event) => {
      // The page's scripts can reach this button, and must not teach the model.
      if (!event.isTrusted) return;
      const problem = await correct(review, fake);
      if (problem) failure.textContent = say("notSaved", problem.detail || say(`${problem.code}Title`));
    };
    return h("button", { type: "button", class: "button", click }, say(label));
  };
  const row = (/** @type {string} */ prompt, /** @type {HTMLElement[]} */ ...buttons) =>
    h("div", { class: "corrections" }, h("span", {}, say(prompt)), ...buttons, failure);

  if (review.correction !== null) return row("corrected", button("undo", null));
  if (review.verdict === "not_judged") return row("knowBetter", button("markFake", true));
  return row("isItRight", button("right", isFlagged(review)), button("wrong", !isFlagged(review)));
}
