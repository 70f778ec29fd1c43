// "Check with Unshill" on selected text.
import { say } from "../shared/strings.js";

const ITEM = "check-selection";

export async function addMenuItem() {
  await chrome.contextMenus.removeAll();
  chrome.contextMenus.create({ id: ITEM, title: say("checkSelection"), contexts: ["selection"] });
}

/**
 * The text waits in memory until its window takes it. In the window's address it would reach the history.
 * @param {{selectionText?: string}} click
 */
export async function checkSelection({ selectionText }) {
  const key = crypto.randomUUID();
  await chrome.storage.session.set({ [key]: selectionText });
  await chrome.windows.create({
    url: `/popup/selection.html#${key}`,
    type: "popup",
    width: 480,
    height: 600,
  });
}
