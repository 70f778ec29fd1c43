// Chromium starts content scripts only in pages that load after they were installed, updated, enabled or registered.
import { inject } from "../shared/inject.js";

/** Session storage outlives this script, but none of those events. */
export async function joinOpenTabsOnce() {
  if ((await chrome.storage.session.get("joined")).joined) return;
  await joinOpenTabs();
  await chrome.storage.session.set({ joined: true });
}

export async function joinOpenTabs() {
  const declared = chrome.runtime.getManifest().content_scripts ?? [];
  for (const script of [...declared, ...(await chrome.scripting.getRegisteredContentScripts())]) {
    // Not awaited, because a frozen tab answers only when it thaws.
    for (const { id = 0 } of await chrome.tabs.query({ url: script.matches, discarded: false }))
      inject(id, script);
  }
}
