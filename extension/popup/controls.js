// The popup's settings. Tabs pick a change up from storage.
/** @import { Shade, Stored } from "../shared/types" */
import { h } from "../shared/dom.js";
import { load, save } from "../shared/storage.js";
import { say } from "../shared/strings.js";

/** @type {Shade[]} */
const SHADES = ["show", "dim", "hide"];

/**
 * @param {string | undefined} shop
 * @param {Stored} stored
 * @param {boolean} isPrivate
 */
export function controls(shop, { shade, shadeAi, switchedOff }, isPrivate) {
  if (!shop) return [];
  // Storing the site's name would leave a trace of the visit.
  const site = isPrivate
    ? h("p", { class: "muted" }, say("privateWindow"))
    : siteSwitch(shop, !switchedOff.includes(shop));
  const ai = toggle(say("shadeAi"), shadeAi, (isOn) => save({ shadeAi: isOn }));
  return [h("div", { class: "shading" }, shadeChoice(shade), ai), site];
}

/** @param {Shade} current */
function shadeChoice(current) {
  const options = SHADES.map((shade) => {
    const radio = h("input", {
      type: "radio",
      name: "shade",
      value: shade,
      checked: shade === current,
      change: () => save({ shade }),
    });
    return h("label", {}, radio, say(shade));
  });
  return h(
    "div",
    { class: "setting", role: "radiogroup", "aria-labelledby": "shade-label" },
    h("span", { id: "shade-label" }, say("flaggedReviews")),
    h("div", { class: "segments" }, ...options),
  );
}

/**
 * @param {string} shop
 * @param {boolean} isOn
 */
function siteSwitch(shop, isOn) {
  return toggle(say("checkSite", shop), isOn, async (wanted) => {
    const others = (await load()).switchedOff.filter((name) => name !== shop);
    await save({ switchedOff: wanted ? others : [...others, shop] });
  });
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(isOn: boolean) => unknown} change
 */
function toggle(label, checked, change) {
  const input = h("input", { type: "checkbox", role: "switch", checked });
  input.addEventListener("change", () => change(input.checked));
  return h("label", { class: "setting" }, label, input);
}
