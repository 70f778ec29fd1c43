// The elements that show a judgement or a grade. Their styles are in theme.css.
/** @import { Judgement } from "./types" */
import { h } from "./dom.js";
import { say } from "./strings.js";
import { aside, finding } from "./wording.js";

/** @param {Judgement} judgement */
export function chip(judgement) {
  const words = [finding(judgement), aside(judgement)].filter(Boolean).join(" · ");
  return h("span", { class: "chip", "data-verdict": judgement.verdict }, words);
}

/** @param {string | null} letter */
export function grade(letter) {
  const label = letter ? say("reviewGrade", letter) : say("noGrade");
  return h("span", { class: "grade", "data-grade": letter ?? "", role: "img", "aria-label": label }, letter ?? "?");
}

/** @param {Judgement} judgement */
export function reasons(judgement) {
  const items = judgement.reasons.map(({ text }) => h("li", {}, text));
  return items.length > 0 && h("ul", { class: "reasons" }, items);
}
