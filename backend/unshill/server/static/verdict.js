/** A judgement in words: its chip, its reasons, and the passages behind them. */

import { h } from "./dom.js";
import { chance } from "./format.js";

/** @typedef {keyof typeof VERDICTS} Verdict */
/**
 * @typedef {object} Judgement
 * @property {Verdict} verdict
 * @property {number | null} fake_probability
 * @property {number | null} ai_probability
 * @property {boolean} ai_written
 * @property {{code: string, text: string}[]} reasons
 * @property {string} engine
 * @property {string[]} highlights
 * @property {boolean | null} [correction]
 */

export const VERDICTS = {
  likely_fake: "Likely fake",
  suspicious: "Suspicious",
  no_signs: "No signs found",
  not_judged: "Not judged",
};

/** @param {{verdict: Verdict}} judgement */
export const isFlagged = ({ verdict }) => verdict === "likely_fake" || verdict === "suspicious";

/** @param {Judgement} judgement */
export function chip({ verdict, fake_probability, ai_written, correction }) {
  let words = verdict === "suspicious" && ai_written ? "Reads as AI-written" : VERDICTS[verdict];
  if (correction != null) words = correction ? "Marked fake by you" : "Marked not fake by you";
  else if (fake_probability !== null) words += ` · ${chance(fake_probability)} risk`;
  return h("span", { class: "chip", "data-verdict": verdict }, words);
}

/** @param {string | null} letter */
export function grade(letter) {
  const label = letter ? `Grade ${letter}` : "Too few reviews to grade";
  return h("span", { class: "grade", "data-grade": letter ?? "", role: "img", "aria-label": label }, letter ?? "?");
}

/** @param {Judgement} judgement */
export function reasons(judgement) {
  const items = judgement.reasons.map((reason) => h("li", {}, reason.text));
  return items.length > 0 && h("ul", { class: "reasons" }, items);
}

/**
 * @param {string} text
 * @param {string[]} passages
 */
export function highlighted(text, passages) {
  const isWord = (/** @type {string} */ character = "") => /\w/.test(character);
  const marked = new Array(text.length).fill(false);
  for (const passage of passages.filter(Boolean)) {
    let start = text.indexOf(passage);
    // "sleek" must not be found in "sleeker" when it also stands alone.
    for (let at = start; at >= 0; at = text.indexOf(passage, at + 1)) {
      if (isWord(text[at - 1]) || isWord(text[at + passage.length])) continue;
      start = at;
      break;
    }
    if (start >= 0) marked.fill(true, start, start + passage.length);
  }
  const pieces = [];
  for (let start = 0, end = 1; end <= text.length; end++) {
    if (marked[end] === marked[start]) continue;
    pieces.push(marked[start] ? h("mark", {}, text.slice(start, end)) : text.slice(start, end));
    start = end;
  }
  return h("p", { class: "review-text", dir: "auto" }, pieces);
}

/** @param {Record<Verdict, number>} counts */
export function verdictBar(counts) {
  const present = /** @type {Verdict[]} */ (Object.keys(VERDICTS)).filter((verdict) => counts[verdict] > 0);
  const segments = present.map((verdict) => {
    const segment = h("span", { "data-verdict": verdict });
    segment.style.flexGrow = String(counts[verdict]);
    return segment;
  });
  const keys = present.map((verdict) =>
    h(
      "li",
      { "data-verdict": verdict },
      h("span", { class: "shape" }),
      `${counts[verdict].toLocaleString("en")} ${VERDICTS[verdict].toLowerCase()}`,
    ),
  );
  return [h("div", { class: "bar" }, segments), h("ul", { class: "legend" }, keys)];
}
