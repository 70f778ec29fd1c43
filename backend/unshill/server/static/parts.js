/** The pieces that views are made of. */

import { fill, h } from "/extension/shared/dom.js";
import { say } from "/extension/shared/strings.js";
import { VERDICTS } from "/extension/shared/wording.js";

/** @typedef {import("/extension/shared/dom.js").Child} Child */

/**
 * @param {string} title
 * @param {Child[]} lead
 */
export function heading(title, ...lead) {
  return h("div", { class: "heading" }, h("h1", { tabindex: -1 }, title), lead.length > 0 && note(...lead));
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export const card = (title, ...children) => h("section", { class: "card" }, h("h2", {}, title), ...children);

/** @param {Child[]} children */
export const note = (...children) => h("p", { class: "muted" }, ...children);

/** @param {Child[]} children */
export const row = (...children) => h("div", { class: "row" }, ...children);

/** @param {Child[]} children */
export const columns = (...children) => h("div", { class: "columns" }, ...children);

/** @param {string} message */
export const warning = (message) => h("p", { class: "warning", role: "alert" }, message);

/** @param {[name: string, value: Child, detail: Child][]} figures */
export function tiles(figures) {
  return h(
    "dl",
    { class: "tiles" },
    figures.map(([name, value, detail]) =>
      h(
        "div",
        { class: "card" },
        h("dt", {}, name),
        h("dd", { class: "figure" }, value),
        h("dd", { class: "muted" }, detail),
      ),
    ),
  );
}

/**
 * @param {string} label
 * @param {(string | HTMLTableCellElement)[]} headers
 * @param {Child[][]} rows
 */
export function table(label, headers, rows) {
  const head = headers.map((header) => (header instanceof Node ? header : h("th", { scope: "col" }, header)));
  const body = rows.map((cells) => h("tr", {}, ...cells.map((cell) => h("td", {}, cell))));
  return scrolling(label, h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body)));
}

/**
 * @param {string} label
 * @param {HTMLElement} wide
 */
export const scrolling = (label, wide) =>
  h("div", { class: "scrolling", role: "group", "aria-label": label, tabindex: 0 }, wide);

/** @param {string} text */
export function copyable(text) {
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
 * @param {number} page
 * @param {boolean} more
 * @param {(page: number) => unknown} turnTo
 */
export function pageButtons(page, more, turnTo) {
  return (
    (page > 1 || more) && [
      button("Previous", () => turnTo(page - 1), { id: "previous", disabled: page === 1 }),
      button("Next", () => turnTo(page + 1), { id: "next", disabled: !more }),
    ]
  );
}

/** @param {string} message */
export function toast(message) {
  const shown = h("p", { class: "toast" }, message);
  fill(/** @type {Element} */ (document.querySelector(".toasts")), shown);
  setTimeout(() => shown.remove(), 3000 + 60 * message.length);
}

/**
 * Runs what the user asked for, and tells them if it fails.
 * @param {() => unknown} action
 */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    toast(error instanceof Error ? error.message : String(error));
  }
}

/**
 * A button that ignores clicks while its action runs. Disabling it would drop the keyboard's focus.
 * @param {string} label
 * @param {() => unknown} action
 * @param {import("/extension/shared/dom.js").Attributes & {kind?: "primary" | "danger" | "quiet"}} [attributes]
 */
export function button(label, action, { kind, ...attributes } = {}) {
  const element = h("button", { type: "button", class: `button ${kind ?? ""}`, ...attributes }, label);
  element.addEventListener("click", async () => {
    if (element.ariaDisabled === "true") return;
    element.ariaDisabled = "true";
    await attempt(action);
    element.ariaDisabled = null;
  });
  return element;
}

/**
 * @param {string} question
 * @param {string} consequence
 * @param {string} verb
 * @returns {Promise<boolean>}
 */
export function confirmed(question, consequence, verb) {
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { class: "card", "aria-label": question },
    h("h2", {}, question),
    h("p", {}, consequence),
    row(
      button("Cancel", () => dialog.close()),
      button(verb, () => dialog.close("yes"), { kind: "danger" }),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    }),
  );
}

/**
 * Draws part of a view again, and leaves the focus on the control with the same id.
 * @param {Element} region
 * @param {Child[]} children
 */
export function redraw(region, ...children) {
  const focused = region.contains(document.activeElement) && document.activeElement?.id;
  fill(region, ...children);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** @param {Record<import("/extension/shared/types").Verdict, number>} counts */
export function verdictBar(counts) {
  const present = VERDICTS.filter((verdict) => counts[verdict] > 0);
  const segments = present.map((verdict) => {
    const segment = h("span", { "data-verdict": verdict });
    segment.style.flexGrow = String(counts[verdict]);
    return segment;
  });
  const keys = present.map((verdict) =>
    h(
      "li",
      { "data-verdict": verdict },
      h("span", { class: "shape" }),
      `${counts[verdict].toLocaleString("en")} ${say(verdict).toLowerCase()}`,
    ),
  );
  return [h("div", { class: "bar" }, segments), h("ul", { class: "legend" }, keys)];
}
