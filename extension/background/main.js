// Routes requests from the other parts. The browser stops this script when idle, so it keeps nothing that must last.
/** @import { Reply, Requests } from "../shared/types" */
import { save } from "../shared/storage.js";
import { language } from "../shared/strings.js";
import { followPermissions } from "./always-on.js";
import { BackendError, call, expectCall, refreshSites } from "./backend.js";
import { joinOpenTabs, joinOpenTabsOnce } from "./open-tabs.js";
import { considerOffer, greet, offerSites, settleOffer } from "./pairing.js";
import { addMenuItem, checkSelection } from "./selection.js";
import { badgeStyles } from "./styles.js";
import { showOnToolbar } from "./toolbar.js";

/** @typedef {{[Name in keyof Requests]?: (argument: Requests[Name][0]) => Promise<Requests[Name][1]>}} Handlers */

/** @type {Handlers} */
const POPUP_HANDLERS = {
  status: refreshSites,
  settleOffer,
  score: async (text) => (await call("score", { reviews: [{ text }], language: language() })).reviews[0],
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
  return {
    ping: () => greet(port),
    pair: (offer) => considerOffer(offer, port),
    offerSites: () => offerSites(port),
  };
}

/**
 * @param {chrome.tabs.Tab} tab
 * @param {string} origin The browser's word for where the page is from. The page's own would not do.
 * @returns {Handlers}
 */
function shopHandlers({ id, incognito }, origin) {
  const post = (/** @type {string} */ path, /** @type {{url: string, private?: boolean, language?: string}} */ body) => {
    if (URL.parse(body.url)?.origin !== origin) throw new BackendError("refused", body.url);
    return call(path, body);
  };
  /** @type {Handlers} */
  const always = {
    expectCall,
    judge: async (page) => ({
      ...(await post("pages", { ...page, private: incognito, language: language() })),
      private: incognito,
    }),
    async rule(snapshot) {
      const { rule } = await post("rules", snapshot);
      if (rule) expectCall();
      return rule;
    },
    styles: badgeStyles,
    toolbar: (state) => showOnToolbar(id, state),
  };
  // A private page may neither add to the history nor learn anything from it.
  if (incognito) return { ...always, grades: async () => [] };
  return {
    ...always,
    async correct(correction) {
      await call("corrections", { ...correction, origin });
      await save({ corrected: crypto.randomUUID() });
    },
    grades: async (urls) => (await call("grades", { urls, origin })).grades,
  };
}

/**
 * Each kind of sender can ask only for what its job needs.
 * @param {chrome.runtime.MessageSender} sender
 */
function handlersFor({ url = "", origin = "null", tab }) {
  if (url.startsWith(chrome.runtime.getURL(""))) return POPUP_HANDLERS;
  const { hostname, port } = new URL(url);
  if (hostname === "127.0.0.1") return localPageHandlers(Number(port || 80));
  return tab ? shopHandlers(tab, origin) : {};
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

chrome.runtime.onInstalled.addListener(addMenuItem);
chrome.runtime.onStartup.addListener(addMenuItem);
chrome.contextMenus.onClicked.addListener(checkSelection);

chrome.permissions.onAdded.addListener(() => followPermissions().then(joinOpenTabs));
chrome.permissions.onRemoved.addListener(followPermissions);
chrome.storage.local.onChanged.addListener(({ sites }) => sites && followPermissions());
followPermissions().then(joinOpenTabsOnce);

// An updated backend may describe the sites differently. If it is not up yet, the next start of this script asks again.
refreshSites().catch(() => {});
