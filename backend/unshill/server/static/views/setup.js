/** How to load the extension, and the button that pairs it. */

import { h } from "/extension/shared/dom.js";
import { call } from "../api.js";
import { isFirefox, pairingPanel } from "../pairing.js";
import { button, card, heading, note, toast } from "../parts.js";

/** @param {string} text */
function copyable(text) {
  const copy = async () => {
    await navigator.clipboard.writeText(text);
    toast("Copied.");
  };
  return h(
    "span",
    { class: "copyable" },
    h("code", {}, text),
    button("Copy", copy, { kind: "quiet", "aria-label": `Copy ${text}` }),
  );
}

/**
 * @param {string} browsers
 * @param {boolean} open
 * @param {import("/extension/shared/dom.js").Child[][]} steps
 * @param {string} [remark]
 */
function instructions(browsers, open, steps, remark) {
  const items = steps.map((step) => h("li", {}, ...step));
  return h("details", { open }, h("summary", {}, browsers), h("ol", {}, items), remark && note(remark));
}

/** @type {import("../main.js").View} */
export async function setup({ left }) {
  /** @type {import("../pairing.js").Pairings} */
  const pairings = await call("GET", "browsers");
  const panel = pairingPanel(pairings, left);
  // A browser need not start a new extension in tabs that were already open.
  const reloadIfAbsent = () => !left.aborted && panel.dataset.state === "absent" && location.reload();
  const expectReturn = () =>
    window.addEventListener("focus", () => setTimeout(reloadIfAbsent, 1200), { signal: left, once: true });
  window.addEventListener("blur", expectReturn, { signal: left });

  const chromium = instructions("Chromium, Chrome, Edge or Brave", !isFirefox, [
    ["Paste this into the address bar of a new tab: ", copyable("chrome://extensions")],
    ["Turn on ", h("b", {}, "Developer mode"), ", and click ", h("b", {}, "Load unpacked"), "."],
    ["Choose this folder: ", copyable(pairings.folder)],
  ]);
  const firefox = instructions(
    "Firefox",
    isFirefox,
    [
      ["Paste this into the address bar of a new tab: ", copyable("about:debugging#/runtime/this-firefox")],
      ["Click ", h("b", {}, "Load Temporary Add-on"), "."],
      ["Choose ", h("b", {}, "manifest.json"), " in this folder: ", copyable(pairings.folder)],
    ],
    "Firefox forgets temporary add-ons when it closes, so these steps come back after a restart.",
  );
  return [
    heading("Set up your browser", "Three steps, about a minute."),
    card("1. Load the extension", isFirefox ? [firefox, chromium] : [chromium, firefox]),
    card("2. Pair it", note("Pairing lets this browser's extension, and no web page, talk to Unshill."), panel),
    card(
      "3. Go shopping",
      h("p", {}, "Open an Amazon product or a Yelp business. Each review gets a badge that gives its reasons."),
      note("Pin Unshill to the toolbar to see the whole listing's grade. Keep “unshill serve” running."),
    ),
  ];
}
