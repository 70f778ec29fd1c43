// Dims or hides a review, all but its badge.
/** @import { Review, Shade, Stored } from "../shared/types" */
import { isFlagged } from "../shared/wording.js";
import { lineage, selectDeep } from "./shadow-roots.js";

/** @typedef {Pick<Stored, "shade" | "shadeAi">} Shading */

const ATTRIBUTE = "data-unshill-shade";

/**
 * @param {Review | null} review
 * @param {Shading} shading
 */
export function shadeFor(review, { shade, shadeAi }) {
  return (shadeAi && review?.ai_written) || isFlagged(review) ? shade : "show";
}

/**
 * Marks the path from the badge up to its block; page.css shades whatever hangs off that path.
 * @param {Element} block
 * @param {Element} badge
 * @param {Shade} shade
 */
export function setShade(block, badge, shade) {
  clearShade(block);
  if (shade === "show") return;
  for (const part of lineage(badge.parentNode)) {
    if (part instanceof Element) part.setAttribute(ATTRIBUTE, shade);
    if (part === block) return;
  }
}

/** @param {Element} container */
export function clearShade(container) {
  for (const part of [container, ...selectDeep(container, `[${ATTRIBUTE}]`)]) part.removeAttribute(ATTRIBUTE);
}
