// Loads the rest only where there may be reviews or search results, or when the popup asks. Other pages pay nothing.

// Both the browser and the background may run this file in a page. An element's id could make the name truthy.
if (globalThis.unshillLoader !== true) {
  globalThis.unshillLoader = true;

  /** @type {Promise<typeof import("./main.js")> | undefined} */
  let main;
  const start = () => (main ??= import(chrome.runtime.getURL("content/main.js")));

  const startIfNeeded = async () => {
    if (main || !chrome.runtime?.id) return;
    /** @type {Partial<import("../shared/types").Stored>} */
    const { sites = {} } = await chrome.storage.local.get("sites");
    const site = Object.values(sites).find(({ host }) => location.hostname.match(host)) ?? sites.general;
    if (site && [site.listing_path, site.search_path].some((path) => location.pathname.match(path))) start();
  };

  chrome.runtime.onMessage.addListener((message, _sender, respond) => {
    start().then(async ({ answerPopup }) => respond(await answerPopup(message)));
    return true;
  });
  chrome.storage.local.onChanged.addListener(startIfNeeded);
  navigation.addEventListener("currententrychange", startIfNeeded);
  startIfNeeded();
}
