// Decides what kind of page this is, and looks again whenever the page, its address or a setting changes.
/** @import { Report, Requests, Stored } from "../shared/types" */
import { ask } from "../shared/ask.js";
import { isUnreadable } from "../shared/gaps.js";
import { findShop, listingUrl } from "../shared/site.js";
import { load } from "../shared/storage.js";
import { GradeChips } from "./grades.js";
import { ListingPage } from "./listing.js";
import { loadStyles, removeLeftovers } from "./overlay.js";

const REST_MS = 50;
const RETRY_MS = 2000;

const reviews = new ListingPage(lookAtOnce, watch);
const grades = new GradeChips();
const observer = new MutationObserver((changes) => {
  reviews.notice(changes);
  if (!awaited || changes.some((change) => brings(change, awaited))) lookAgain();
});

/** @type {Promise<Stored>} */
let settings = load();
/** @type {Report} */
let report = { status: "checking" };
let toolbar = JSON.stringify({ flagged: 0 });
let looking = false;
let outdated = false;
let urgent = false;
/** @type {(value?: unknown) => void} */
let endRest = () => {};
let retryTimer = 0;
/** On a listing without reviews: a selector for the only changes that are worth another look. */
let awaited = "";
/** The listing that the user asked to have checked, on a site that is not always on. */
let askedFor = /** @type {string | null} */ (null);

/** @param {Node} root */
function watch(root) {
  observer.observe(root, { childList: true, characterData: true, subtree: true });
}

/** Looks run one at a time with a rest between them, however busy the page is. */
async function lookAgain() {
  if (isOrphaned()) return void standDown({});
  outdated = true;
  if (looking || document.readyState === "loading") return;
  looking = true;
  while (outdated && !isOrphaned()) {
    outdated = urgent = false;
    awaited = "";
    publish(await look().catch((error) => ({ problem: { code: "failed", detail: String(error) } })));
    if (!urgent) await new Promise((resolve) => setTimeout((endRest = resolve), REST_MS));
  }
  looking = false;
}

/** For an answer or a timer of our own, which come too seldom to need a rest. */
function lookAtOnce() {
  urgent = true;
  endRest();
  lookAgain();
}

/** @returns {Promise<Report>} */
async function look() {
  const { sites, switchedOff, alwaysOn, ...shading } = await settings;
  const shop = findShop(sites, location.href);
  if (!shop) return standDown({ status: "unsupported" });
  const { site } = shop;
  const url = listingUrl(site, location.href);
  if (!site.optional && switchedOff.includes(shop.name)) return standDown({ status: "off" });
  if (site.optional && url && url !== askedFor && !alwaysOn.includes(shop.id))
    return standDown({ status: "notChecked" });

  const isSearch = new RegExp(site.search_path).test(location.pathname);
  const isWall = () =>
    new RegExp(site.wall_path).test(location.pathname) || document.querySelector(site.wall);
  if (!url && !isSearch) return standDown({ status: isWall() ? "wall" : "unsupported" });

  watch(document);
  (url ? grades : reviews).clear();
  const found = url ? await reviews.update(site, sites.general, url, shading) : await grades.update(site);
  if (found.status && isWall()) return { status: "wall" };
  if (found.status === "noReviews" && site !== sites.general)
    awaited = [site.block, site.review_hint, site.wall].join();
  return found;
}

/** Whether the extension has been updated, switched off or removed under this page. */
function isOrphaned() {
  return !chrome.runtime?.id;
}

/**
 * @param {MutationRecord} change
 * @param {string} selector
 */
function brings({ addedNodes }, selector) {
  return [...addedNodes].some(
    (node) => node instanceof Element && (node.closest(selector) || node.querySelector(selector)),
  );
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
  /** @type {Requests["toolbar"][0]} */
  const state = { flagged, trouble: problem?.code ?? (isUnreadable(report) ? "unreadable" : undefined) };
  if (toolbar !== JSON.stringify(state)) ask("toolbar", state);
  toolbar = JSON.stringify(state);
  if (isProvisional() && !document.hidden) retryTimer ||= setTimeout(retry, RETRY_MS);
}

function isProvisional() {
  const { answer, problem } = report;
  // A refusal would only be repeated, and pairing shows up as a change in storage.
  return answer?.loading || (problem && !["refused", "unpaired"].includes(problem.code));
}

function retry() {
  clearTimeout(retryTimer);
  retryTimer = 0;
  reviews.expire();
  grades.expire();
  lookAgain();
}

/** @param {{name: string, argument: string}} message */
export async function answerPopup({ name, argument }) {
  // If it was the popup that had this script loaded, the first look ends as soon as the settings are in.
  const { sites } = await settings;
  if (name === "check") {
    const shop = findShop(sites, location.href);
    askedFor = shop && listingUrl(shop.site, location.href);
    report = { status: "checking" };
    lookAgain();
  }
  await scheduler.yield();
  if (name === "jump") reviews.jumpTo(argument);
  return { ...report, address: location.origin + location.pathname };
}

chrome.storage.local.onChanged.addListener((changes) => {
  settings = load();
  // A hidden tab catches up with corrections when it is shown.
  if (changes.pairing || changes.sites || (changes.corrected && !document.hidden)) retry();
  else lookAgain();
});

navigation.addEventListener("currententrychange", () => {
  // The browser may clear the toolbar icon on navigation, so a count must be sent again.
  if (report.answer || report.problem || isUnreadable(report)) toolbar = "";
  lookAgain();
});
window.addEventListener("pageshow", ({ persisted }) => {
  if (!persisted || isOrphaned()) return;
  toolbar = "";
  settings = load();
  retry();
});
// The user may be back from correcting, erasing or opening a listing elsewhere.
document.addEventListener("visibilitychange", () => document.hidden || retry());
window.addEventListener("focus", retry);
document.addEventListener("readystatechange", lookAgain);

removeLeftovers();
// This also starts a stopped background while the page is still loading. After a failure, a look asks again.
loadStyles().catch(() => {});
lookAgain();
