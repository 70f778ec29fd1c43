/** @import { Requests } from "../shared/types" */
import { say } from "../shared/strings.js";

/**
 * Puts the count of flagged reviews on the toolbar icon, or "!" when the page could not be checked.
 * @param {number | undefined} tabId
 * @param {Requests["toolbar"][0]} state
 */
export async function showOnToolbar(tabId, { flagged, trouble }) {
  const text = trouble ? "!" : flagged ? String(flagged) : "";
  const note = trouble ? say(`${trouble}Title`) : say("toolbarFlagged", flagged);
  await Promise.all([
    chrome.action.setBadgeText({ tabId, text }),
    chrome.action.setBadgeBackgroundColor({ tabId, color: trouble ? "#505b66" : "#a3221c" }),
    chrome.action.setTitle({ tabId, title: text ? `${say("name")}: ${note}` : say("name") }),
  ]);
}
