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
export function controls(shop, { shade, switchedOff }, isPrivate) {
  if (!shop) return [];
  // Storing the site's name would leave a trace of the visit.
  const site = isPrivate
    ? h("p", { class: "muted" }, say("privateWindow"))
    : siteSwitch(shop, !switchedOff.includes(shop));
  return [shadeChoice(shade), site];
}

/** @param {Shade} current */
function shadeChoice(current) {
  const options = SHADES.map((shade) => {
    const radio = h("input", { type: "radio", name: "shade", change: () => save({ shade }) });
    radio.toggleAttribute("checked", shade === current);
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
  const change = async () => {
    const others = (await load()).switchedOff.filter((name) => name !== shop);
    await save({ switchedOff: toggle.matches(":checked") ? others : [...others, shop] });
  };
  const toggle = h("input", { type: "checkbox", role: "switch", change });
  toggle.toggleAttribute("checked", isOn);
  return h("label", { class: "setting" }, say("checkSite", shop), toggle);
}
