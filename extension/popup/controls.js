// The popup's settings. Tabs pick a change up from storage.
/** @import { Shade, Shop, Stored } from "../shared/types" */
import { h } from "../shared/dom.js";
import { leaveFor } from "../shared/permission.js";
import { load, save } from "../shared/storage.js";
import { say } from "../shared/strings.js";

/** @type {Shade[]} */
const SHADES = ["show", "dim", "hide"];

/**
 * @param {Shop | null} shop
 * @param {Stored} stored
 * @param {boolean} isPrivate
 */
export function controls(shop, { shade, shadeAi, switchedOff, alwaysOn }, isPrivate) {
  if (!shop) return [];
  // Storing the site's name would leave a trace of the visit.
  const site = isPrivate
    ? h("p", { class: "muted" }, say("privateWindow"))
    : shop.site.optional
      ? allowSwitch(say("alwaysOn"), alwaysOn.includes(shop.id), shop.matches)
      : siteSwitch(shop.name, !switchedOff.includes(shop.name));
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
 * A switch for a site that takes the browser's permission. The background follows what is granted.
 * @param {string} label
 * @param {boolean} isOn
 * @param {string[]} matches
 */
export function allowSwitch(label, isOn, matches) {
  return toggle(label, isOn, async (wanted, input) => {
    if (wanted) input.checked = await chrome.permissions.request(leaveFor(matches));
    else await chrome.permissions.remove(leaveFor(matches));
  });
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(isOn: boolean, input: HTMLInputElement) => unknown} change
 */
function toggle(label, checked, change) {
  const input = h("input", { type: "checkbox", role: "switch", checked });
  input.addEventListener("change", () => change(input.checked, input));
  return h("label", { class: "setting" }, label, input);
}
