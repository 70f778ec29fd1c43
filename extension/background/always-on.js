// Runs the content script on the further sites that the user has allowed. The browser's permissions are the record.
import { shopScript } from "../shared/inject.js";
import { leaveFor } from "../shared/permission.js";
import { findShop, optionalSites } from "../shared/site.js";
import { load, save } from "../shared/storage.js";
import { joinOpenTabs } from "./open-tabs.js";

const SCRIPT = "always-on";

export function followPermissions() {
  return navigator.locks.request(SCRIPT, async () => {
    const { sites, alwaysOn } = await load();
    const allowed = await allowedSites(sites);
    const ids = [...allowed.keys()];
    if (String(ids) !== String(alwaysOn)) await save({ alwaysOn: ids });

    const matches = [...allowed.values()].flat().sort();
    const [registered] = await chrome.scripting.getRegisteredContentScripts();
    if (String(matches) === String(registered?.matches?.sort() ?? [])) return;
    await chrome.scripting.unregisterContentScripts();
    if (!matches.length) return;
    await chrome.scripting.registerContentScripts([
      { id: SCRIPT, matches, runAt: "document_start", ...shopScript() },
    ]);
    await joinOpenTabs();
  });
}

/**
 * @param {import("../shared/types").Stored["sites"]} sites
 * @returns {Promise<Map<string, string[]>>} Match patterns by the site's id.
 */
async function allowedSites(sites) {
  const allowed = new Map();
  for (const [id, { matches }] of optionalSites(sites)) {
    const granted = await Promise.all(matches.map((match) => chrome.permissions.contains(leaveFor([match]))));
    if (granted.some(Boolean))
      allowed.set(
        id,
        matches.filter((_, at) => granted[at]),
      );
  }
  // Any other site must have been allowed by name: leave for all sites at once switches none of them on.
  for (const origin of (await chrome.permissions.getAll()).origins ?? [])
    if (!origin.slice(0, -1).includes("*") && findShop(sites, origin)?.id === origin)
      allowed.set(origin, [origin]);
  return allowed;
}
