// The elements that show a judgement or a grade. Their styles are in theme.css.
/** @import { Judgement, Reason } from "./types" */
/** @import { Leaf } from "./dom.js" */
import { h } from "./dom.js";
import { say } from "./strings.js";
import { aside, finding } from "./wording.js";

const LEANINGS = ["against", "for", "neutral"];
// The finding has just said this.
const CORRECTIONS = ["marked_fake", "marked_not_fake"];

/**
 * The verdict and, apart from it, the AI label.
 * @param {Judgement} judgement
 */
export function chip(judgement) {
  const words = [finding(judgement), aside(judgement)].filter(Boolean).join(" · ");
  const verdict = h("span", { class: "chip", "data-verdict": judgement.verdict }, words);
  return h("span", { class: "labels" }, verdict, judgement.ai_written && aiLabel());
}

export function aiLabel() {
  return h("span", { class: "ai-label" }, say("aiWritten"));
}

/** @param {string | null} letter */
export function grade(letter) {
  const label = letter ? say("reviewGrade", letter) : say("noGrade");
  return h(
    "span",
    { class: "grade", "data-grade": letter ?? "", role: "img", "aria-label": label },
    letter ?? "?",
  );
}

/**
 * The reasons, under the way they count.
 * @param {Judgement} judgement
 * @param {(reason: Reason) => Leaf} [addition] What to put after a reason.
 */
export function reasons(judgement, addition) {
  const told = judgement.reasons.filter(({ code }) => !CORRECTIONS.includes(code));
  const groups = LEANINGS.flatMap((leaning) => {
    const items = told
      .filter((reason) => reason.leaning === leaning)
      .map((reason) => h("li", {}, reason.text, addition?.(reason)));
    const title = h("p", { "data-leaning": leaning }, say(`leaning_${leaning}`));
    return items.length ? [title, h("ul", { class: "reasons" }, items)] : [];
  });
  return groups.length > 0 && h("div", { class: "leanings" }, groups);
}
