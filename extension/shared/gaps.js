// Why a page's reviews went unread, where loading more of them would not help.
/** @import { PageAnswer, Report, Review } from "./types" */

const CAUSES = ["not_english", "translated", "cut_short"];

/** @param {Review | null} review */
function gapIn(review) {
  return review ? review.reasons.find(({ code }) => CAUSES.includes(code))?.code : "unreadable";
}

/**
 * The cause that holds for at least half of the page's reviews, if one does.
 * @param {PageAnswer} answer
 */
export function mainGap({ reviews }) {
  for (const [cause, { length: count }] of Map.groupBy(reviews, gapIn))
    if (cause && count * 2 >= reviews.length) return { cause, count };
  return null;
}

/** @param {Report} report */
export function isUnreadable({ status, answer }) {
  return answer ? mainGap(answer)?.cause === "unreadable" : status === "unreadable";
}
