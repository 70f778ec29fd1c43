/** Logs in, and shows the view that the address names. */

import messages from "/extension/_locales/en/messages.json" with { type: "json" };
import { fill, h } from "/extension/shared/dom.js";
import { useCatalogue } from "/extension/shared/strings.js";
import { ApiError, call, commands, commandsKnown, logIn } from "./api.js";
import { button, card, copyable, heading } from "./parts.js";
import { check } from "./views/check.js";
import { corrections } from "./views/corrections.js";
import { learning } from "./views/learning.js";
import { listing } from "./views/listing.js";
import { listings } from "./views/listings.js";
import { model } from "./views/model.js";
import { overview } from "./views/overview.js";
import { settings } from "./views/settings.js";
import { setup } from "./views/setup.js";

/**
 * @typedef {object} Place
 * @property {URLSearchParams} query What follows the "?" in the address's fragment.
 * @property {AbortSignal} left Fires when the user goes elsewhere.
 */
/** @typedef {(place: Place) => Promise<import("/extension/shared/dom.js").Child[]>} View */

/** @type {{path: string, view: View, label?: string, under?: string}[]} Those with a label are in the menu. */
const VIEWS = [
  { path: "overview", view: overview, label: "Overview" },
  { path: "listings", view: listings, label: "Listings" },
  { path: "listing", view: listing, under: "listings" },
  { path: "corrections", view: corrections, label: "Corrections" },
  { path: "check", view: check, label: "Check" },
  { path: "model", view: model, label: "Model" },
  { path: "learning", view: learning, label: "Learning" },
  { path: "settings", view: settings, label: "Settings" },
  { path: "setup", view: setup, label: "Set up" },
];

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const menu = /** @type {HTMLElement} */ (document.querySelector("nav"));
let visit = new AbortController();

/** @param {unknown} error */
function failure(error) {
  if (error instanceof ApiError && error.code === "not_paired") {
    return [
      heading("You are not logged in", "A login link works once, and a login ends when Unshill stops."),
      card("To log in", h("p", {}, "Open this page from the extension's popup, or run ", copyable(commands.open))),
    ];
  }
  const message = error instanceof Error ? error.message : String(error);
  return [heading("This page cannot be shown", message), h("p", {}, button("Try again", show))];
}

async function show() {
  visit.abort();
  const { signal: left } = (visit = new AbortController());
  document.querySelector("dialog")?.close(); // its question was about the view that is going
  const isFirstView = !main.querySelector(".heading");
  let content;
  try {
    if (location.hash.startsWith("#login=")) {
      const code = location.hash.slice("#login=".length);
      history.replaceState(null, "", "/");
      await logIn(code);
    }
    const address = new URL(location.hash.slice(1) || "/", location.origin);
    const home = async () => ((await call("GET", "browsers")).browsers.length ? "overview" : "setup");
    const path = address.pathname.slice(1) || (await home());
    const route = VIEWS.find((known) => known.path === path) ?? VIEWS[0];
    for (const link of menu.querySelectorAll("a")) {
      link.ariaCurrent = link.hash === `#/${route.under ?? route.path}` ? "page" : null;
    }
    content = await route.view({ query: address.searchParams, left });
  } catch (error) {
    await commandsKnown;
    content = failure(error);
  }
  if (left.aborted) return;
  fill(main, ...content);
  const title = main.querySelector("h1");
  document.title = `${title?.textContent} · Unshill`;
  if (!isFirstView) title?.focus({ preventScroll: true });
  window.scrollTo(0, 0);
}

useCatalogue(messages);
fill(menu, ...VIEWS.map(({ path, label }) => label && h("a", { href: `#/${path}` }, label)));
window.addEventListener("hashchange", show);
window.addEventListener("storage", show); // another tab has logged in
show();
