// The window that "Check with Unshill" opens.
/** @import { Judgement } from "../shared/types" */
import { ask } from "../shared/ask.js";
import { fill, h } from "../shared/dom.js";
import { installation } from "../shared/installation.js";
import { highlighted } from "../shared/passages.js";
import { load } from "../shared/storage.js";
import { say } from "../shared/strings.js";
import { chip, reasons } from "../shared/verdict.js";
import { chance } from "../shared/wording.js";
import { frame } from "./frame.js";
import { message, problemMessage } from "./messages.js";

const RETRY_MS = 2000;

const main = frame();
const key = location.hash.slice(1);
const { [key]: selected } = await chrome.storage.session.get(key);
await chrome.storage.session.remove(key);
fill(main, message(selected ? "checkingText" : "noSelection"));
if (typeof selected === "string" && selected) check(selected);

/**
 * @param {string} text
 * @param {string} [shown] The problem on show, which is not drawn again.
 */
async function check(text, shown) {
  const { value, problem } = await ask("score", text);
  if (value) return fill(main, result(text, value));
  if (problem.code === "refused") return fill(main, message("textRefused", "", h("p", {}, problem.detail)));
  if (problem.code !== shown)
    fill(main, problemMessage(problem, { ...(await installation()), ...(await load()).pairing }));
  setTimeout(check, RETRY_MS, text, problem.code);
}

/**
 * @param {string} text
 * @param {Judgement} judgement
 */
function result(text, judgement) {
  const { ai_probability, highlights } = judgement;
  return [
    h(
      "section",
      { class: "card overview", "data-state": "text" },
      // The text alone says too little for a number.
      chip({ ...judgement, fake_probability: null }),
      ai_probability !== null && h("h2", {}, say("aiChance", chance(ai_probability))),
      reasons(judgement),
      h("p", { class: "basis muted" }, say("textOnly")),
    ),
    h("section", { class: "card" }, highlighted(text, highlights)),
  ];
}
