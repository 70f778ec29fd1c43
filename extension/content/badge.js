// One review's badge, and the opening and closing of its panel.
/** @import { Review, Shade, Site } from "../shared/types" */
/** @import { Surroundings } from "./panel.js" */
import { h } from "../shared/dom.js";
import { say } from "../shared/strings.js";
import { aiLabel } from "../shared/verdict.js";
import { aside, finding } from "../shared/wording.js";
import { clearHighlight, highlight } from "./highlight.js";
import { Overlay } from "./overlay.js";
import { panelContent, placePanel } from "./panel.js";
import { seatIn } from "./seat.js";
import { clearShade, setShade } from "./shade.js";

const OPEN_DELAY_MS = 100;
// Long enough for the pointer to travel from the badge to the panel.
const CLOSE_DELAY_MS = 350;

/** @type {Badge | null} */
let openBadge = null;

export class Badge {
  /** @type {Review | null | undefined} Null for a block that could not be read. */
  review;
  /** @type {Shade} */
  #shade = "show";
  #revealed = false;
  #pinned = false;
  #timer = 0;
  /** @type {AbortController | undefined} */
  #whileOpen;
  #chip = h("button", {
    type: "button",
    class: "chip",
    "aria-expanded": "false",
    "aria-controls": "panel",
  });
  #aiLabel = aiLabel();
  #panel = h("div", {
    id: "panel",
    popover: "manual",
    role: "group",
    "aria-label": say("reasons"),
    tabindex: "-1",
  });
  #block;
  #site;
  #surroundings;
  #overlay;
  /** Chosen before any badge is attached, as each would force a layout on the next. */
  #firstSeat;

  /**
   * @param {Element} block
   * @param {Site} site
   * @param {Surroundings} surroundings
   */
  constructor(block, site, surroundings) {
    this.#block = block;
    this.#site = site;
    this.#surroundings = surroundings;
    this.#overlay = new Overlay(block);
    this.#firstSeat = seatIn(block, site);
    const { host, root } = this.#overlay;
    root.append(this.#chip, this.#aiLabel, this.#panel);

    host.addEventListener("pointerenter", () => this.#after(OPEN_DELAY_MS, () => this.#open()));
    host.addEventListener("pointerleave", () =>
      this.#after(CLOSE_DELAY_MS, () => this.#pinned || this.#close()),
    );
    this.#chip.addEventListener("focus", () => this.#open());
    this.#chip.addEventListener("click", () => (this.#pinned ? this.#close() : this.#pin()));
    this.#aiLabel.addEventListener("click", () => this.#pin());
    this.#panel.addEventListener("click", () => this.#pin(), { capture: true });
    // On mobile pages the whole block is a link.
    host.addEventListener("click", (event) => event.stopPropagation());
  }

  /**
   * @param {Review | null} review
   * @param {Shade} shade
   */
  show(review, shade) {
    const isSame = shade === this.#shade && JSON.stringify(review) === JSON.stringify(this.review);
    if (isSame && this.#overlay.attached) return;
    if (review?.id !== this.review?.id || shade !== this.#shade) this.#revealed = false;
    this.review = review;
    this.#shade = shade;
    this.#render();
  }

  /** Brings the review into view with its reasons open. */
  present() {
    this.#revealed = true;
    this.#render();
    this.#overlay.host.scrollIntoView({ block: "center", behavior: "instant" });
    this.#close();
    this.#chip.focus({ preventScroll: true });
    this.#pin();
  }

  remove() {
    this.#close();
    this.#overlay.remove();
    clearShade(this.#block);
  }

  get #shadeNow() {
    return this.#revealed ? "show" : this.#shade;
  }

  /** A hidden review leaves nothing to sit beside, so its badge takes a line of its own. */
  #attach() {
    const ownLine = this.#shadeNow === "hide";
    if (this.#overlay.attached && this.#overlay.hasOwnLine === ownLine) return;
    this.#close();
    const seat = this.#firstSeat?.anchor.isConnected ? this.#firstSeat : seatIn(this.#block, this.#site);
    this.#firstSeat = null;
    this.#overlay.attach(ownLine ? null : seat, ownLine);
  }

  #render() {
    const verdict = this.review?.verdict ?? "not_judged";
    this.#attach();
    setShade(this.#block, this.#overlay.host, this.#shadeNow);

    this.#overlay.host.dataset.unshillVerdict =
      this.#chip.dataset.verdict =
      this.#panel.dataset.verdict =
        verdict;
    const cause = this.review ? aside(this.review) : say("cause_unreadable");
    const note = this.#shadeNow === "hide" ? say("hidden") : cause;
    this.#chip.replaceChildren(
      h("span", { class: "visually-hidden" }, `${say("name")}: `),
      h("span", { class: "label" }, this.review ? finding(this.review) : say("not_judged")),
      note && h("span", { class: "aside" }, ` ${note}`),
    );
    this.#aiLabel.hidden = !this.review?.ai_written;
    this.#overlay.place();
    if (openBadge === this) this.#fillPanel();
  }

  #fillPanel() {
    const reveal = this.#shadeNow === "hide" ? () => this.present() : null;
    // The button that had the focus is about to be replaced.
    if (this.#panel.matches(":focus-within")) this.#panel.focus({ preventScroll: true });
    this.#panel.replaceChildren(...panelContent(this.review ?? null, this.#surroundings, reveal));
    placePanel(this.#panel, this.#overlay.host, this.#block);
    if (this.review) highlight(this.#block, this.#site.drop, this.review);
  }

  #open() {
    if (openBadge === this || !this.#panel.isConnected) return;
    if (openBadge) openBadge.#close();
    openBadge = this;
    this.#chip.ariaExpanded = "true";
    this.#panel.showPopover();
    this.#fillPanel();

    this.#whileOpen = new AbortController();
    const options = { signal: this.#whileOpen.signal, capture: true };
    const closeIfOutside = (/** @type {Event} */ event) =>
      event.composedPath().includes(this.#overlay.host) || this.#close();
    document.addEventListener("pointerdown", closeIfOutside, options);
    document.addEventListener("focusin", closeIfOutside, options);
    document.addEventListener("keydown", ({ key }) => key === "Escape" && this.#dismiss(), options);
    // The panel moves with the document, but not with a scrolling part of it, such as Yelp's business overlay.
    const follow = (/** @type {Event} */ { target }) =>
      target === document || placePanel(this.#panel, this.#overlay.host, this.#block);
    document.addEventListener("scroll", follow, options);
  }

  #pin() {
    this.#open();
    this.#pinned = true;
  }

  #dismiss() {
    if (this.#panel.matches(":focus-within")) this.#chip.focus();
    this.#close();
  }

  #close() {
    clearTimeout(this.#timer);
    if (openBadge !== this) return;
    openBadge = null;
    this.#pinned = false;
    this.#whileOpen?.abort();
    this.#chip.ariaExpanded = "false";
    if (this.#panel.matches(":popover-open")) this.#panel.hidePopover();
    clearHighlight();
  }

  /**
   * @param {number} delay
   * @param {() => unknown} action
   */
  #after(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }
}
