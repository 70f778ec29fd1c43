// The popup's views for when there is no report: each says what is going on and what to do.
/** @import { PageStatus, Pairing, Problem } from "../shared/types" */
/** @import { Child } from "../shared/dom.js" */
import { ask } from "../shared/ask.js";
import { h } from "../shared/dom.js";
import { LOOPBACK } from "../shared/permission.js";
import { say } from "../shared/strings.js";

const DEFAULT_PORT = 8742;
/** @type {Partial<Record<Problem["code"], string>>} */
const SUBCOMMANDS = { offline: "serve", unpaired: "open", moved: "open", stranger: "open" };

/**
 * @param {PageStatus | "checkingText" | "noSelection" | "textRefused"} status
 * @param {string} [shop]
 * @param {Child} [extra]
 */
export function message(status, shop = "", extra) {
  return view(status, ["unreadable", "wall", "textRefused"].includes(status), shop, extra);
}

/** @param {() => unknown} check */
export function checkOffer(check) {
  return message("notChecked", "", button("checkPage", "primary", check));
}

/**
 * @param {Problem} problem
 * @param {{command?: string, port?: number}} backend How Unshill is run on this computer.
 */
export function problemMessage({ code, detail }, { command: program = "unshill", port = DEFAULT_PORT }) {
  const options = code === "offline" && port !== DEFAULT_PORT ? ` --port ${port}` : "";
  const command = SUBCOMMANDS[code] && `${program} ${SUBCOMMANDS[code]}${options}`;
  return view(
    code,
    true,
    "",
    command && h("code", {}, command),
    detail && h("p", { class: "detail" }, detail),
    code === "blocked" && button("allow", "primary", () => chrome.permissions.request(LOOPBACK)),
  );
}

/** @param {Pairing} offer */
export function offerMessage({ client, port }) {
  const settle = (/** @type {boolean} */ accept) => () => ask("settleOffer", { client, port, accept });
  const buttons = [button("decline", "", settle(false)), button("accept", "primary", settle(true))];
  return view(
    "offer",
    false,
    String(port),
    h("code", {}, client.slice(0, 6)),
    h("div", { class: "actions" }, ...buttons),
  );
}

/**
 * @param {string} state
 * @param {boolean} needsAction
 * @param {string} value Fills the gap in the state's strings.
 * @param {Child[]} extras
 */
function view(state, needsAction, value, ...extras) {
  return h(
    "section",
    { class: "message card", "data-state": state },
    h(
      "span",
      { class: needsAction ? "sign warning" : "sign", "aria-hidden": "true" },
      needsAction ? "!" : "i",
    ),
    h("h2", {}, say(`${state}Title`, value)),
    h("p", { class: "muted" }, say(`${state}Help`, value)),
    ...extras,
  );
}

/**
 * @param {string} label
 * @param {string} kind
 * @param {() => unknown} click
 */
function button(label, kind, click) {
  return h("button", { type: "button", class: `button ${kind}`, click }, say(label));
}
