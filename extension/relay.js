// Runs on local pages, so that the admin page can find and pair the extension. The background does the checking.

// Both the browser and the background may run this file in a page.
if (globalThis.unshillRelay !== true) {
  globalThis.unshillRelay = true;

  const ANSWERS = new Map([
    ["ping", (/** @type {object} */ greeting) => ({ unshill: "pong", ...greeting })],
    ["pair", (/** @type {unknown} */ result) => ({ unshill: "paired", result: result ?? "refused" })],
    ["offerSites", () => ({ unshill: "offeredSites" })],
  ]);

  window.addEventListener("message", async ({ source, data }) => {
    const answer = ANSWERS.get(data?.unshill);
    // The id is gone once the extension has been updated or removed under this page.
    if (source !== window || !answer || !chrome.runtime?.id) return;
    const { value } = await chrome.runtime.sendMessage({ name: data.unshill, argument: data });
    window.postMessage(answer(value), location.origin);
  });
}
