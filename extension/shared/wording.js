// A judgement in words.
/** @import { Judgement, Verdict } from "./types" */
import { say } from "./strings.js";

/** @type {Verdict[]} Worst first. Each is also the key of its name. */
export const VERDICTS = ["likely_fake", "suspicious", "no_signs", "not_judged"];

/** @param {number} share */
export function percent(share) {
  return say("percent", Math.round(share * 100));
}

/**
 * A probability, which never reads as certainty.
 * @param {number} probability
 */
export function chance(probability) {
  if (probability < 0.01) return `<${percent(0.01)}`;
  return probability > 0.99 ? `>${percent(0.99)}` : percent(probability);
}

/**
 * @template {{verdict: Verdict}} Judged
 * @param {Judged | null | undefined} judgement
 * @returns {judgement is Judged & {verdict: "likely_fake" | "suspicious"}}
 */
export function isFlagged(judgement) {
  return judgement?.verdict === "likely_fake" || judgement?.verdict === "suspicious";
}

/**
 * What was found, in a few words.
 * @param {Judgement} judgement
 */
export function finding({ verdict, correction }) {
  if (correction != null) return say(correction ? "markedFake" : "markedNotFake");
  return say(verdict);
}

/**
 * What follows the finding: the probability, or why there is none.
 * @param {Judgement} judgement
 */
export function aside({ verdict, correction, fake_probability, reasons }) {
  if (correction != null) return "";
  if (verdict !== "not_judged" && fake_probability !== null) return say("risk", chance(fake_probability));
  return reasons.map(({ code }) => say(`cause_${code}`)).find(Boolean) ?? "";
}
