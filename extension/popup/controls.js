// The popup's settings. Tabs pick a change up from storage.
/** @import { Shade, Stored } from "../shared/types" */
import { element } from "../shared/element.js";
import { load, save } from "../shared/storage.js";
import { say } from "../shared/wording.js";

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
    ? element("p", { class: "muted" }, say("privateWindow"))
    : siteSwitch(shop, !switchedOff.includes(shop));
  return [shadeChoice(shade), site];
}

/** @param {Shade} current */
function shadeChoice(current) {
  const options = SHADES.map((shade) => {
    const radio = element("input", { type: "radio", name: "shade", change: () => save({ shade }) });
    radio.toggleAttribute("checked", shade === current);
    return element("label", {}, radio, say(shade));
  });
  return element(
    "div",
    { class: "setting", role: "radiogroup", "aria-labelledby": "shade-label" },
    element("span", { id: "shade-label" }, say("flaggedReviews")),
    element("div", { class: "segments" }, ...options),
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
  const toggle = element("input", { type: "checkbox", role: "switch", change });
  toggle.toggleAttribute("checked", isOn);
  return element("label", { class: "setting" }, say("checkSite", shop), toggle);
}
