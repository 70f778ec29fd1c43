// What a badge's panel says, and where it opens.
/** @import { Problem, Review } from "../shared/types" */
import { h } from "../shared/dom.js";
import { say } from "../shared/strings.js";
import { reasons } from "../shared/verdict.js";
import { chance, finding, isFlagged } from "../shared/wording.js";

/** @typedef {(review: Review, fake: boolean | null) => Promise<Problem | undefined>} Correct */

const GAP = 8;

/**
 * @param {Review | null} review
 * @param {Correct | null} correct
 * @param {(() => void) | null} reveal Given while the review is hidden.
 */
export function panelContent(review, correct, reveal) {
  if (!review) return [heading(say("not_judged")), h("p", {}, say("unreadableReview"))];
  const probability = review.correction === null ? review.fake_probability : null;
  const explanation = h(
    "div",
    { class: "explanation" },
    reasons(review),
    review.highlights.length > 0 && !reveal && h("p", { class: "muted" }, ...highlightKey()),
    probability !== null &&
      h("p", { class: "muted" }, say(isFlagged(review) ? "flagCaveat" : "noSignsCaveat")),
    reveal && h("button", { type: "button", class: "button", click: reveal }, say("reveal")),
  );
  const top = heading(finding(review), probability === null ? "" : say("fakeChance", chance(probability)));
  return correct ? [top, explanation, corrections(review, correct)] : [top, explanation];
}

/**
 * Above the badge if it fits, else below the review: either way the highlighted text stays in sight.
 * @param {HTMLElement} panel
 * @param {Element} chip
 * @param {Element} block
 */
export function placePanel(panel, chip, block) {
  const { offsetWidth: width, offsetHeight: height } = panel;
  const from = chip.getBoundingClientRect();
  const tops = [from.top - GAP - height, block.getBoundingClientRect().bottom + GAP];
  const top = tops.find((top) => top >= 0 && top + height <= innerHeight) ?? from.bottom + GAP;
  const left = Math.max(Math.min(from.left, document.documentElement.clientWidth - width - GAP), GAP);
  panel.style.top = `${top + scrollY}px`;
  panel.style.left = `${left + scrollX}px`;
}

/** @param {string} title */
function heading(title, subtitle = "") {
  const titles = h(
    "div",
    {},
    h("strong", {}, title),
    subtitle && h("p", { class: "muted" }, subtitle),
  );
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
