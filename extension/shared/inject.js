/**
 * Starts one of the manifest's content scripts in a tab. It does nothing in a page that has it already.
 * Error pages and withheld sites refuse.
 * @param {number} tabId
 * @param {{js?: string[], css?: string[]}} script
 */
export function inject(tabId, { js = [], css }) {
  const target = { tabId };
  // Firefox would look for the files in the folder of the page that asks, such as the popup's.
  const fromRoot = (/** @type {string} */ file) => new URL(file, chrome.runtime.getURL("")).pathname;
  return Promise.allSettled([
    css && chrome.scripting.insertCSS({ target, files: css.map(fromRoot) }),
    chrome.scripting.executeScript({ target, files: js.map(fromRoot), injectImmediately: true }),
  ]);
}

/** The content script that reads reviews. */
export function shopScript() {
  const { js = [], css = [] } = chrome.runtime.getManifest().content_scripts?.at(-1) ?? {};
  // Firefox gives whole addresses here, and takes only paths when a script is registered.
  const path = (/** @type {string} */ file) => file.replace(chrome.runtime.getURL(""), "");
  return { js: js.map(path), css: css.map(path) };
}
