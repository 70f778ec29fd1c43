// Decides what kind of page this is, and looks again whenever the page, its address or a setting changes.
/** @import { Report, Stored } from "../shared/types" */
import { ask } from "../shared/ask.js";
import { load } from "../shared/storage.js";
import { GradeChips } from "./grades.js";
import { ReviewBadges } from "./reviews.js";
import { findShop, listingUrl } from "./site.js";
import { forgetChanged } from "./trim.js";

const REST_MS = 50;
const RETRY_MS = 2000;

const reviews = new ReviewBadges(lookAgain);
const grades = new GradeChips();
const observer = new MutationObserver((changes) => {
  forgetChanged(changes);
  lookAgain();
});

/** @type {Promise<Stored>} */
let settings = load();
/** @type {Report} */
let report = { status: "checking" };
let toolbar = JSON.stringify({ flagged: 0 });
let looking = false;
let outdated = false;
let retryTimer = 0;

/** Looks run one at a time with a rest between them, however busy the page is. */
async function lookAgain() {
  outdated = true;
  if (looking || document.readyState === "loading") return;
  looking = true;
  // The id is gone once the extension has been updated or removed under this page.
  while (outdated && chrome.runtime?.id) {
    outdated = false;
    publish(await look().catch((error) => ({ problem: { code: "failed", detail: String(error) } })));
    await new Promise((resolve) => setTimeout(resolve, REST_MS));
  }
  looking = false;
}

/** @returns {Promise<Report>} */
async function look() {
  const { sites, switchedOff, shade } = await settings;
  const shop = findShop(sites, location.hostname);
  if (!shop) return standDown({ status: "unsupported" });
  const { site, name } = shop;
  if (switchedOff.includes(name)) return standDown({ shop: name, status: "off" });

  const url = listingUrl(site, location.href);
  const isSearch = new RegExp(site.search_path).test(location.pathname);
  const isWall = () =>
    new RegExp(site.wall_path).test(location.pathname) || document.querySelector(site.wall);
  if (!url && !isSearch) return standDown({ shop: name, status: isWall() ? "wall" : "unsupported" });

  observer.observe(document, { childList: true, characterData: true, subtree: true });
  (url ? grades : reviews).clear();
  const found = url ? await reviews.update(site, url, shade) : await grades.update(site);
  return found.status && isWall() ? { shop: name, status: "wall" } : { shop: name, ...found };
}

/** @param {Report} reason */
function standDown(reason) {
  observer.disconnect();
  reviews.clear();
  grades.clear();
  return reason;
}

/** @param {Report} latest */
function publish(latest) {
  report = latest;
  const { answer, problem } = report;
  const flagged = answer ? answer.summary.likely_fake + answer.summary.suspicious : 0;
  const state = { flagged, problem: problem?.code };
  if (toolbar !== JSON.stringify(state)) ask("toolbar", state);
  toolbar = JSON.stringify(state);

  // A refusal would only be repeated, and pairing shows up as a change in storage.
  const mayPass = answer?.loading || (problem && !["refused", "unpaired"].includes(problem.code));
  if (mayPass && !document.hidden) retryTimer ||= setTimeout(retry, RETRY_MS);
}

function retry() {
  retryTimer = 0;
  reviews.expire();
  grades.expire();
  lookAgain();
}

chrome.runtime.onMessage.addListener(({ name, argument }, _sender, respond) => {
  if (name === "jump") reviews.jumpTo(argument);
  respond(report);
});

chrome.storage.local.onChanged.addListener((changes) => {
  settings = load();
  if (changes.pairing || changes.sites) retry();
  else lookAgain();
});

navigation.addEventListener("currententrychange", () => {
  // The browser may clear the toolbar icon on navigation, so a count must be sent again.
  if (report.answer || report.problem) toolbar = "";
  lookAgain();
});
window.addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  toolbar = "";
  settings = load();
  retry();
});
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  // The user may be back from a search result that they opened in another tab.
  grades.expire();
  lookAgain();
});
document.addEventListener("readystatechange", lookAgain);
lookAgain();
