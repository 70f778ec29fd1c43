/** Sensitivity, engine, retention, paired browsers, export and erasing. */

import { fill, h } from "/extension/shared/dom.js";
import { call, download } from "../api.js";
import { ago, counted, percent } from "../format.js";
import { attempt, button, card, columns, confirmed, heading, note, row, table, toast } from "../parts.js";

/** @typedef {Record<string, {people_flagged: number, caught: number}>} Levels */
/** @typedef {{sensitivity: string, engine: string, history_days: number | null, levels: Levels, folder: string}} Settings */

/** @type {Record<string, string>} */
export const SENSITIVITIES = { cautious: "Cautious", standard: "Standard", keen: "Keen" };

/** @type {Record<string, {name: string, detail: string}>} */
export const ENGINES = {
  auto: { name: "Automatic", detail: "The best that this computer can run. Recommended." },
  svm: { name: "Linear SVM", detail: "The lightest and fastest." },
  transformer: { name: "Transformer", detail: "The transformer for every review. Slower." },
};

const PERIODS = [1, 7, 30, 90, 365];

// One at a time, or arrow keys could leave an earlier choice saved last.
let saving = Promise.resolve();

/**
 * @param {Settings} settings Updated with what the backend really holds.
 * @param {Partial<Settings>} change
 */
function save(settings, change) {
  saving = saving.then(() =>
    attempt(async () => {
      try {
        Object.assign(settings, await call("PATCH", "settings", change));
        toast("Saved.");
      } catch (error) {
        Object.assign(settings, await call("GET", "settings"));
        throw error;
      }
    }),
  );
  return saving;
}

/**
 * @param {Settings} settings
 * @param {"sensitivity" | "engine"} name
 * @param {[value: string, label: string, detail: string | Node][]} options
 * @param {() => void} [onSaved]
 */
function choices(settings, name, options, onSaved) {
  const inputs = options.map(([value]) => h("input", { type: "radio", name, value, change: () => choose(value) }));
  const showSaved = () => inputs.forEach((input) => (input.checked = input.value === settings[name]));

  /** @param {string} value */
  async function choose(value) {
    const saved = save(settings, { [name]: value });
    await saved;
    if (saved === saving) showSaved();
    onSaved?.();
  }

  showSaved();
  const labels = options.map(([, label, detail], index) =>
    h("label", { class: "choice" }, inputs[index], h("b", {}, label), h("span", { class: "muted" }, detail)),
  );
  return h("div", { class: "choices", role: "radiogroup", "aria-label": name }, labels);
}

/** @param {Settings} settings */
function retention(settings) {
  const periods = [...new Set([...PERIODS, settings.history_days ?? 1])].sort((a, b) => a - b);
  const options = periods.map((days) => h("option", { value: days }, `for ${counted(days, "day")}`));
  const select = h("select", {}, options, h("option", { value: "" }, "until I erase it"));
  const showSaved = () => (select.value = String(settings.history_days ?? ""));

  // A button rather than "change": arrowing through the periods must not erase anything.
  async function apply() {
    const days = Number(select.value) || null;
    // Another tab may have changed it.
    Object.assign(settings, await call("GET", "settings"));
    const isShorter = (days ?? Infinity) < (settings.history_days ?? Infinity);
    const consequence = `Listings that you have not visited for ${counted(days ?? 0, "day")} go now, for good.`;
    if (!isShorter || (await confirmed("Shorten the history?", consequence, "Shorten"))) {
      await save(settings, { history_days: days });
    }
    showSaved();
  }

  showSaved();
  return row(h("label", { class: "row" }, "After my last visit, keep a listing", select), button("Apply", apply));
}

async function pairedBrowsers() {
  const list = h("div", { tabindex: -1 });

  async function draw() {
    /** @type {import("../pairing.js").Pairings} */
    const { browsers } = await call("GET", "browsers");
    const rows = browsers.map(({ client, name, paired_at, last_heard }) => [
      [`${name} `, h("code", {}, client.slice(0, 6))],
      ago(paired_at),
      last_heard ? ago(last_heard) : "not since Unshill started",
      button("Revoke", () => revoke(client), { "aria-label": `Revoke ${name} ${client.slice(0, 6)}` }),
    ]);
    const headers = ["Browser", "Paired", "Last heard from", "Access"];
    fill(list, rows.length ? table("Paired browsers", headers, rows) : note("No browser is paired."));
  }

  /** @param {string} client */
  async function revoke(client) {
    await call("DELETE", `browsers/${client}`);
    await draw();
    list.focus();
    toast("Revoked. That browser gets no badges until it is paired again.");
  }

  await draw();
  return card("Paired browsers", list, h("p", {}, h("a", { href: "#/setup" }, "Set up a browser")));
}

async function eraseEverything() {
  const consequence =
    "All listings, reviews, corrections, uploads, damaged databases and your personal layer go for good. Settings and pairings stay.";
  if (!(await confirmed("Erase everything?", consequence, "Erase"))) return;
  await call("DELETE", "history");
  toast("Erased.");
}

/** @type {import("../main.js").View} */
export async function settings() {
  /** @type {[Settings, HTMLElement]} */
  const [current, browsers] = await Promise.all([call("GET", "settings"), pairedBrowsers()]);
  const levels = Object.entries(SENSITIVITIES).map(([level, name]) => ({ level, name, rates: h("span") }));
  // They differ by engine.
  const showRates = () =>
    levels.forEach(({ level, rates }) => {
      const { people_flagged, caught } = current.levels[level];
      fill(rates, `Wrongly labels ${percent(people_flagged)} of people's reviews; catches ${percent(caught)} of AI text.`);
    });
  showRates();
  /** @type {[string, string, string][]} */
  const engines = Object.entries(ENGINES).map(([engine, { name, detail }]) => [engine, name, detail]);
  return [
    heading("Settings"),
    columns(
      card(
        "Sensitivity",
        choices(current, "sensitivity", levels.map(({ level, name, rates }) => [level, name, rates])),
        note("How readily text is labelled AI-written."),
      ),
      card("Engine", choices(current, "engine", engines, showRates)),
    ),
    card("History", retention(current), note("Your ", h("a", { href: "#/corrections" }, "corrections"), " are kept however old they are, but not the reviews' text.")),
    browsers,
    card(
      "Your data",
      note("It is all in ", h("code", {}, current.folder), ". To erase one listing, open it under Listings."),
      row(
        button("Export everything (JSON)", () => download("export.json", "unshill-export.json")),
        button("Export reviews (CSV)", () => download("export.csv", "unshill-reviews.csv")),
        h("span", { class: "grows" }),
        button("Erase everything", eraseEverything, { kind: "danger" }),
      ),
    ),
  ];
}
