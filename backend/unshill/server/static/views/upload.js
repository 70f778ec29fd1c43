/** Uploads a table or a saved page, and shows the progress. */

import { fill, h } from "/extension/shared/dom.js";
import { call } from "../api.js";
import { number } from "../format.js";
import { attempt, button, card, note, redraw, row, warning } from "../parts.js";
import { fileQuery } from "./file-options.js";
import { previewForm } from "./upload-preview.js";
import { resultView } from "./upload-result.js";

/** @import { Preview } from "./upload-preview.js" */
/** @import { Done } from "./upload-result.js" */
/**
 * @typedef {Done | {state: "none"} | ({name: string, earlier?: Done} & (
 *   {state: "working", step: string, done: number, total: number | null} |
 *   {state: "failed", message: string} | ({state: "preview"} & Preview)))} Status
 */

const POLL_MS = 250;

/** @param {AbortSignal} left */
export async function uploadCards(left) {
  const picker = h("input", { type: "file", "aria-label": "File to check" });
  const bar = h("progress", { "aria-label": "Progress" });
  const progress = h("span", { class: "muted grows" });
  const working = h("div", { class: "stack" }, bar, row(progress, button("Cancel", cancel)));
  const message = h("div", { "aria-live": "polite" });
  const preview = h("div", { class: "stack" });
  const result = h("div", { class: "stack wide" });
  let polling = 0;
  let shownResult = "";

  /** @param {Status} status */
  function show(status) {
    clearTimeout(polling);
    working.hidden = status.state !== "working";
    fill(message, status.state === "failed" && warning(`${status.name}: ${status.message}`));
    if (status.state === "working") {
      const { name, step, done, total } = status;
      if (total) bar.value = done / total;
      else bar.removeAttribute("value");
      fill(progress, total ? `${step} ${name}: ${number(done)} of ${number(total)} rows` : `Reading ${name}…`);
      polling = window.setTimeout(() => left.aborted || attempt(async () => show(await call("GET", "upload"))), POLL_MS);
    } else {
      // While the file is read again, the menus stay where they are.
      redraw(preview, status.state === "preview" && previewForm(status, { change, judge, cancel }));
    }
    const done = status.state === "done" ? status : status.state === "none" ? undefined : status.earlier;
    if (shownResult !== (shownResult = JSON.stringify(done ?? null))) fill(result, done && resultView(done, discard));
  }

  async function start() {
    const file = picker.files?.[0];
    if (!file) return fill(message, warning("Choose a file first."));
    const query = await fileQuery(file);
    fill(preview);
    fill(message, note(`Sending ${file.name}…`));
    try {
      show(await call("POST", `upload?preview&${query}`, file));
    } catch (error) {
      fill(message, warning(error instanceof Error ? error.message : String(error)));
    }
  }

  /** @param {URLSearchParams} choices */
  async function change(choices) {
    show(await call("PATCH", `upload?preview&${choices}`));
  }

  /** @param {URLSearchParams} choices */
  async function judge(choices) {
    fill(preview);
    show(await call("PATCH", `upload?${choices}`));
  }

  async function cancel() {
    show(await call("DELETE", "upload"));
    picker.focus();
  }

  async function discard() {
    show(await call("DELETE", "upload/result"));
    picker.focus();
  }

  show(await call("GET", "upload"));
  return [
    card(
      "A file",
      note("A saved page with reviews, or an export of them: CSV, TSV, a workbook, JSON, JSON Lines or plain text."),
      row(picker, button("Check the file", start, { kind: "primary" })),
      message,
      working,
      preview,
    ),
    result,
  ];
}
