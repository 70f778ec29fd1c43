/** Keeps a view's numbers true while other tabs, and judging in the background, change them. */

import { counted } from "./format.js";
import { attempt } from "./parts.js";

const POLL_MS = 1000;

/**
 * Runs `refresh` when the user comes back to this tab, and again and again while it reports work under way.
 * @param {AbortSignal} left
 * @param {() => Promise<unknown>} refresh
 * @returns {(working: boolean) => void} For the view to call each time that it has drawn.
 */
export function keepFresh(left, refresh) {
  const again = () => left.aborted || document.hidden || attempt(refresh);
  window.addEventListener("focus", again, { signal: left });
  document.addEventListener("visibilitychange", again, { signal: left });
  let timer = 0;
  return (working) => {
    clearTimeout(timer);
    if (working) timer = window.setTimeout(again, POLL_MS);
  };
}

/**
 * Tells whether an answer differs from the one before. Drawing the same again would swallow the click
 * that brought the user back.
 */
export function newsDetector() {
  let last = "";
  return (/** @type {unknown} */ answer) => last !== (last = JSON.stringify(answer));
}

/** @param {number} outdated */
export const judgingNotice = (outdated) =>
  outdated > 0 && `Judging ${counted(outdated, "listing")} again. Until that is done, some grades here may change.`;
