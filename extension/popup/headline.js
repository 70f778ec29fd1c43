// The top of the popup's report: the grade, what was found, and the shares behind it.
/** @import { PageAnswer, Summary } from "../shared/types" */
import { h } from "../shared/dom.js";
import { mainGap } from "../shared/gaps.js";
import { say } from "../shared/strings.js";
import { grade } from "../shared/verdict.js";
import { percent } from "../shared/wording.js";

/** @param {PageAnswer} answer */
export function headline(answer) {
  const { direction, finding } = answer.summary;
  const [title, detail] = words(answer);
  const heading = h("div", { class: "title" }, h("h2", {}, title));
  if (direction) heading.append(h("span", { class: "direction" }, say(direction)));
  return [
    h(
      "div",
      { class: "headline" },
      grade(answer.summary.grade),
      h("div", {}, heading, h("p", { class: "muted" }, detail)),
    ),
    h("p", { class: "finding" }, finding.text),
  ];
}

/**
 * The fake ratio, and beside it the two shares that do not count as fake.
 * @param {Summary} summary
 */
export function shares(summary) {
  const share = (
    /** @type {string} */ name,
    /** @type {number | null} */ part,
    /** @type {number} */ whole,
  ) =>
    h(
      "div",
      { "data-share": name },
      h("dt", { class: "muted" }, say(`share_${name}`)),
      part === null
        ? h("dd", { class: "missing" }, say("notKnown"))
        : h("dd", {}, percent(part), h("small", { class: "muted" }, ` ${say("ofCount", whole)}`)),
    );
  return h(
    "dl",
    { class: "figures shares" },
    share("fake", summary.fake_ratio, summary.judged),
    share("ai", summary.ai_share, summary.read),
    share("free", summary.free_product_share, summary.seen),
  );
}

/** @param {PageAnswer} answer */
function words(answer) {
  const { grade, judged, likely_fake, suspicious, finding, reviews_for_grade } = answer.summary;
  const flagged = likely_fake + suspicious;
  const counts = say("flaggedOfJudged", flagged, judged);
  if (flagged) return [say("signsFound"), counts];
  if (grade) return [say(finding.code === "campaign_unclear" ? "weakSigns" : "no_signs"), counts];
  const gap = mainGap(answer);
  if (gap) return [say(`gap_${gap.cause}`), say(`gap_${gap.cause}Help`, gap.count, answer.reviews.length)];
  if (judged >= reviews_for_grade) return [say("noGrade"), counts];
  return [say("tooFew"), say("tooFewHelp", reviews_for_grade, judged)];
}
