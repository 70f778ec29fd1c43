// What the extension's own pages have in common.
/** @import { Leaf } from "../shared/dom.js" */
import { h } from "../shared/dom.js";
import { language, say } from "../shared/strings.js";

/**
 * Puts the header and an empty main part into the page.
 * @param {Leaf} [action] Goes at the header's end.
 */
export function frame(action) {
  document.documentElement.lang = language();
  const logo = h("img", { src: "../icons/icon.svg", alt: "", width: 22, height: 22 });
  const main = h("main", { "aria-live": "polite" });
  document.body.append(h("header", {}, logo, h("h1", {}, say("name")), action), main);
  return main;
}
