// Gathers the state of the backend and of the active tab, and shows whichever view fits.
/** @import { Pairing, Problem, Report, Stored } from "../shared/types" */
import { ask } from "../shared/ask.js";
import { h } from "../shared/dom.js";
import { inject, shopScript } from "../shared/inject.js";
import { installation } from "../shared/installation.js";
import { findShop, listingUrl } from "../shared/site.js";
import { load } from "../shared/storage.js";
import { say } from "../shared/strings.js";
import { controls } from "./controls.js";
import { frame } from "./frame.js";
import { checkOffer, message, offerMessage, problemMessage } from "./messages.js";
import { reportView } from "./report.js";

const POLL_MS = 500;

const [[tab], installed] = await Promise.all([
  chrome.tabs.query({ active: true, currentWindow: true }),
  installation(),
]);
const adminButton = h(
  "button",
  { type: "button", class: "button quiet", click: () => ask("openAdmin", null) },
  say("openAdmin"),
);
const main = frame(adminButton);
const footer = document.body.appendChild(h("footer"));

/** @type {Problem | undefined} */
let backendProblem;
/** @type {Map<Element, string>} */
const shown = new Map();

/**
 * @param {string} name
 * @param {string} [argument]
 * @returns {Promise<Report>}
 */
async function askTab(name, argument) {
  // No content script answers on a site that is not switched on. Opening the popup tells us the tab's address.
  const report = await chrome.tabs.sendMessage(tab.id ?? 0, { name, argument }).catch(() => null);
  return report ?? { status: "notChecked", address: tab.url };
}

let isRefused = false;

async function checkPage() {
  const [, script] = await inject(tab.id ?? 0, shopScript());
  // Browsers keep extensions out of some pages, such as their stores.
  isRefused = script.status === "rejected";
  await askTab("check");
  await refresh();
}

/**
 * Redraws only on a change, so that polling disturbs neither the focus nor a screen reader.
 * @param {Element} region
 * @param {unknown} state
 * @param {() => Node[]} build
 */
function draw(region, state, build) {
  const key = JSON.stringify(state);
  if (shown.get(region) !== key) region.replaceChildren(...build());
  shown.set(region, key);
}

async function refresh() {
  /** @type {[Report, Stored, {offer?: Pairing}]} */
  const [report, stored, { offer }] = await Promise.all([
    askTab("report"),
    load(),
    chrome.storage.session.get("offer"),
  ]);
  /** @type {Problem | undefined} */
  const problem = stored.pairing ? (backendProblem ?? report.problem) : { code: "unpaired", detail: "" };
  adminButton.hidden = !stored.pairing || Boolean(backendProblem);
  const shop = findShop(stored.sites, report.address);
  draw(main, [offer, problem, report, shop?.id, isRefused], () => {
    if (offer) return [offerMessage(offer)];
    if (problem && report.status !== "off")
      return [problemMessage(problem, { ...installed, ...stored.pairing })];
    if (report.answer)
      return reportView(report.answer, shop?.site, report.badged ?? [], (id) => askTab("jump", id));
    if (report.status !== "notChecked") return [message(report.status ?? "checking", shop?.name)];
    const canCheck = shop && !isRefused && listingUrl(shop.site, report.address ?? "");
    return [canCheck ? checkOffer(checkPage) : message("unsupported")];
  });
  draw(footer, shop?.id ?? "", () => controls(shop, stored, tab.incognito));
}

async function checkBackend() {
  const { problem } = await ask("status", null);
  backendProblem = problem;
  if (problem) await refresh();
}

/** @param {() => Promise<void>} step */
async function poll(step) {
  await step();
  setTimeout(poll, POLL_MS, step);
}

// Separately, so that a backend that is slow to answer never leaves the popup blank.
poll(refresh);
poll(checkBackend);
