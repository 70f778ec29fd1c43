/** How to load the extension, and the button that pairs it. */

import { fill, h } from "/extension/shared/dom.js";
import { call, commands, commandsKnown } from "../api.js";
import { isFirefox, pairingPanel } from "../pairing.js";
import { button, card, copyable, heading, note, redraw, row, warning } from "../parts.js";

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

async function startAtLogin() {
  const region = h("div", { class: "stack", "aria-live": "polite" });

  /** @param {{on: boolean}} state */
  function show({ on }) {
    const change = async () => show(await call("PUT", "autostart", { on: !on }));
    const action = button(on ? "Stop starting at login" : "Start at login", change, { id: "autostart", kind: on ? "quiet" : "primary" });
    const status = on ? "Unshill starts when you log in." : "Badges come only while Unshill is running.";
    redraw(
      region,
      h("div", { class: "row step", "data-state": on ? "done" : "ready" }, h("p", {}, status), action),
      !on && note("Or start it yourself each time, with ", copyable(commands.serve)),
    );
  }

  await commandsKnown;
  show(await call("GET", "autostart"));
  return region;
}

function moreSites() {
  const status = h("p", { role: "status" });
  const offer = () => window.postMessage({ unshill: "offerSites" }, location.origin);
  const action = button("Turn on for these sites", offer, { kind: "primary" });
  const element = row(status, action);
  element.classList.add("step");

  /** @param {Pick<import("../pairing.js").Pong, "sites">} pong */
  function show({ sites }) {
    const done = sites && sites.granted === sites.total;
    const some = sites?.granted ? `On for ${sites.granted} of ${sites.total}.` : "Your browser will ask once.";
    const message = done ? "On for all of them." : sites ? some : "Pair this browser first.";
    if (status.textContent !== message) fill(status, message);
    element.dataset.state = done ? "done" : sites ? "ready" : "";
    [action.disabled, action.hidden] = [!sites, Boolean(done)];
  }

  show({});
  return { element, show };
}

/** @type {import("../main.js").View} */
export async function setup({ left }) {
  /** @type {import("../pairing.js").Pairings} */
  const pairings = await call("GET", "browsers");
  const sites = moreSites();
  const panel = pairingPanel(pairings, left, sites.show);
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
    "Firefox forgets temporary add-ons when it closes, so these steps come back after a restart. The manual's Installing page says how to keep it for good.",
  );
  return [
    heading("Set up your browser", "Four steps, about a minute."),
    pairings.notice && warning(pairings.notice),
    card("1. Load the extension", isFirefox ? [firefox, chromium] : [chromium, firefox]),
    card("2. Pair it", note("Pairing lets this browser's extension, and no web page, talk to Unshill."), panel),
    card("3. Keep it running", await startAtLogin()),
    card(
      "4. Choose the sites",
      note(`Unshill can also check ${new Intl.ListFormat("en").format(pairings.optional_sites)}.`),
      sites.element,
      note("On any other site, click Unshill in the toolbar and then “Check this page”. Pin it there to see each listing's grade."),
    ),
  ];
}
