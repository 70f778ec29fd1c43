// Routes requests from the other parts. The browser stops this script when idle, so it keeps no state.
/** @import { Reply, Requests } from "../shared/types" */
import { save } from "../shared/storage.js";
import { BackendError, call, refreshSites } from "./backend.js";
import { joinOpenTabs, joinOpenTabsOnce } from "./open-tabs.js";
import { considerOffer, greet, settleOffer } from "./pairing.js";
import { badgeStyles } from "./styles.js";
import { showOnToolbar } from "./toolbar.js";

/** @typedef {{[Name in keyof Requests]?: (argument: Requests[Name][0]) => Promise<Requests[Name][1]>}} Handlers */

/** @type {Handlers} */
const POPUP_HANDLERS = {
  status: refreshSites,
  settleOffer,
  async openAdmin() {
    const { url } = await call("admin-link", {});
    await chrome.tabs.create({ url });
  },
};

/**
 * @param {number} port
 * @returns {Handlers}
 */
function localPageHandlers(port) {
  return { ping: () => greet(port), pair: (offer) => considerOffer(offer, port) };
}

/**
 * @param {chrome.tabs.Tab} tab
 * @returns {Handlers}
 */
function shopHandlers({ id, incognito }) {
  /** @type {Handlers} */
  const always = {
    async judge({ again, ...page }) {
      // Going back to an open tab must not put a listing that the user has erased back in the history.
      const erased = again && !incognito && !(await call("grades", { urls: [page.url] })).grades[0];
      return { ...(await call("pages", { ...page, private: incognito || erased })), private: incognito };
    },
    styles: badgeStyles,
    toolbar: (state) => showOnToolbar(id, state),
  };
  // A private page may neither add to the history nor learn anything from it.
  if (incognito) return { ...always, grades: async () => [] };
  return {
    ...always,
    async correct(correction) {
      await call("corrections", correction);
      await save({ corrected: crypto.randomUUID() });
    },
    grades: async (urls) => (await call("grades", { urls })).grades,
  };
}

/**
 * Each kind of sender can ask only for what its job needs.
 * @param {chrome.runtime.MessageSender} sender
 */
function handlersFor({ url = "", tab }) {
  if (url.startsWith(chrome.runtime.getURL(""))) return POPUP_HANDLERS;
  const { hostname, port } = new URL(url);
  if (hostname === "127.0.0.1") return localPageHandlers(Number(port || 80));
  return tab ? shopHandlers(tab) : {};
}

/**
 * @param {{name: keyof Requests, argument: never}} message
 * @param {chrome.runtime.MessageSender} sender
 * @returns {Promise<Reply<unknown>>}
 */
async function handle({ name, argument }, sender) {
  try {
    const handler = handlersFor(sender)[name];
    if (!handler) throw new BackendError("refused", name);
    return { value: await handler(argument) };
  } catch (error) {
    if (error instanceof BackendError) return { problem: { code: error.code, detail: error.message } };
    return { problem: { code: "failed", detail: String(error) } };
  }
}

chrome.runtime.onMessage.addListener((message, sender, respond) => {
  handle(message, sender).then(respond);
  return true;
});

chrome.permissions.onAdded.addListener(joinOpenTabs);
joinOpenTabsOnce();

// An updated backend may describe the sites differently. If it is not up yet, the next start of this script asks again.
refreshSites().catch(() => {});
