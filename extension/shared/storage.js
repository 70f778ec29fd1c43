/** @import { Stored } from "./types" */

/** @type {Stored} */
const DEFAULTS = {
  pairing: null,
  sites: {},
  shade: "show",
  shadeAi: false,
  switchedOff: [],
  alwaysOn: [],
  corrected: "",
};

/** @returns {Promise<Stored>} */
export function load() {
  return chrome.storage.local.get(DEFAULTS);
}

/** @param {Partial<Stored>} changes */
export function save(changes) {
  return chrome.storage.local.set(changes);
}
