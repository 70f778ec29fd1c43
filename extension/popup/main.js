// Gathers the state of the backend and of the active tab, and shows whichever view fits.
/** @import { Pairing, Problem, Report, Stored } from "../shared/types" */
import { ask } from "../shared/ask.js";
import { h } from "../shared/dom.js";
import { installation } from "../shared/installation.js";
import { load } from "../shared/storage.js";
import { language, say } from "../shared/strings.js";
import { controls } from "./controls.js";
import { message, offerMessage, problemMessage } from "./messages.js";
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
const main = h("main", { "aria-live": "polite" });
const footer = h("footer");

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
  // No content script answers on other sites.
  return (
    (await chrome.tabs.sendMessage(tab.id ?? 0, { name, argument }).catch(() => null)) ?? {
      status: "unsupported",
    }
  );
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
  draw(main, [offer, problem, report], () => {
    if (offer) return [offerMessage(offer)];
    if (problem && report.status !== "off") return [problemMessage(problem, { ...installed, ...stored.pairing })];
    const { answer } = report;
    if (answer) return reportView(answer, stored.sites[answer.listing.site], (id) => askTab("jump", id));
    return [message(report.status ?? "checking", report.shop)];
  });
  draw(footer, report.shop ?? "", () => controls(report.shop, stored, tab.incognito));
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

document.documentElement.lang = language();
const logo = h("img", { src: "../icons/icon.svg", alt: "", width: "22", height: "22" });
document.body.append(h("header", {}, logo, h("h1", {}, say("name")), adminButton), main, footer);
// Separately, so that a backend that is slow to answer never leaves the popup blank.
poll(refresh);
poll(checkBackend);
