// Has the backend's general reader look at the page, and keeps the rule that it infers.
/** @import { Problem, Site } from "../shared/types" */
import { ask } from "../shared/ask.js";
import { embeddedReviews } from "./embedded-state.js";
import { findRoots, lineage } from "./shadow-roots.js";
import { trim } from "./trim.js";

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 8000;
// A widget may come in a new shadow root, which no observer reports.
const POLL_MS = 2000;
// A clock or a counter changes the page's text by less.
const CHARACTERS_OF_NEWS = 40;
const CHARACTERS_OF_REVIEWS = 300;
const DATA_SCRIPTS = 'script[type*="json"]';
const STARS = '[class*="star" i], [class*="rating" i], [class*="review" i]';
// An endless grid of products brings stars as well.
const SHORTCUTS = 4;

/** @param {Node} node */
function hasStars(node) {
  return node instanceof Element && (node.matches(STARS) || node.querySelector(STARS));
}

export class RuleFinder {
  /** @type {Site | null} */
  rule = null;
  /** @type {Problem | undefined} */
  problem;
  /** @type {ShadowRoot[]} */
  roots = [];
  #url = "";
  #size = -Infinity;
  #isAsking = false;
  #tries = 0;
  #shortcuts = SHORTCUTS;
  #notBefore = 0;
  #nextPoll = 0;
  #timer = 0;
  /** @type {WeakMap<Element, {url: string, text: string}>} */
  #scripts = new WeakMap();
  #lookAgain;

  /** @param {() => void} lookAgain */
  constructor(lookAgain) {
    this.#lookAgain = lookAgain;
  }

  /** @param {string} url The listing that the page shows now. */
  visit(url) {
    if (url === this.#url) return;
    this.#url = url;
    this.rule = null;
    this.#shortcuts = SHORTCUTS;
    this.expire();
    for (const script of document.querySelectorAll(DATA_SCRIPTS)) this.#isStale(script);
  }

  /** Makes the next search ask at once, even if the page has not changed. */
  expire() {
    this.#size = -Infinity;
    this.#tries = this.#notBefore = this.#nextPoll = 0;
  }

  /** Whether the general reader has yet to give its first answer on this listing. */
  get isPending() {
    return this.#isAsking && this.#tries === 1;
  }

  /**
   * The rule's cards. A widget may load late, even after a few featured reviews, so the general reader is
   * asked again as the page grows, less and less often. Its answer brings another look.
   * @param {Site} site
   * @param {Site} general
   */
  find(site, general) {
    if (this.roots.length) this.roots = findRoots();
    const cards = this.#cards(general);
    if (this.#isAsking) return cards;
    if (
      performance.now() >= this.#due &&
      this.#hasNews(cards.length ? CHARACTERS_OF_REVIEWS : CHARACTERS_OF_NEWS)
    ) {
      this.#isAsking = true;
      this.#ask(site, general)
        .catch((error) => (this.problem = { code: "failed", detail: String(error) }))
        .finally(() => {
          this.#isAsking = false;
          this.#lookAgain();
        });
    } else if (!document.hidden) this.#wake();
    return cards;
  }

  /** @param {MutationRecord[]} changes New text need not wait for the next poll, nor stars for their turn. */
  notice(changes) {
    if (!this.#tries) return;
    const added = changes.flatMap(({ addedNodes }) => [...addedNodes]);
    const news = added.filter((node) => (node.textContent ?? "").length >= CHARACTERS_OF_NEWS);
    if (!news.length) return;
    if (!this.rule && this.#shortcuts && news.some(hasStars)) {
      this.#shortcuts--;
      this.#notBefore = 0;
    } else if (!this.#nextPoll) return;
    this.#nextPoll = 0;
    this.#wake();
  }

  get #due() {
    return Math.max(this.#notBefore, this.#nextPoll);
  }

  #wake() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.#lookAgain, this.#due - performance.now() + 1);
  }

  /** @param {number} least How many characters the page's text must have changed by. */
  #hasNews(least) {
    this.#nextPoll = performance.now() + POLL_MS;
    this.#notBefore = performance.now() + FIRST_WAIT_MS;
    this.roots = findRoots();
    const size = [document.documentElement, ...this.roots].reduce(
      (sum, root) => sum + root.textContent.length,
      0,
    );
    if (Math.abs(size - this.#size) < least) return false;
    this.#size = size;
    return true;
  }

  /**
   * @param {Site} site
   * @param {Site} general
   */
  async #ask(site, general) {
    this.#notBefore = performance.now() + Math.min(FIRST_WAIT_MS * 2 ** this.#tries++, LONGEST_WAIT_MS);
    ask("expectCall", null);
    const url = this.#url;
    const isStale = (/** @type {Element} */ script) => this.#isStale(script);
    const embedded = embeddedReviews(site, isStale);
    const html = await trim(document.documentElement, general, isStale);
    const { value, problem } = await ask("rule", { url, html, embedded });
    this.problem = problem;
    if (problem || url !== this.#url) return;
    // The same cards keep their rule, so that they are always read the same way.
    if (this.#cards(general).length && (!value || value.block === this.rule?.block)) return;
    const rule = value && { ...value, inferred: true };
    if (JSON.stringify(rule) !== JSON.stringify(this.rule)) this.rule = rule;
  }

  /**
   * The rule was inferred without the page's forms and menus, so its selector could match inside them.
   * @param {Site} general
   */
  #cards({ drop }) {
    const selector = this.rule?.block;
    if (!selector) return [];
    const roots = [document, ...this.roots];
    const cards = roots.flatMap((root) => [...root.querySelectorAll(selector)]);
    const holders = new Set(cards.flatMap((card) => [...lineage(card)]));
    const unsent = new Set([...holders].filter((node) => node instanceof Element && node.matches(drop)));
    return cards.filter((card) => !lineage(card).some((node) => unsent.has(node)));
  }

  /**
   * After in-page navigation, the data of the listing before stays in the page.
   * @param {Element} script
   */
  #isStale(script) {
    if (!script.matches(DATA_SCRIPTS)) return false;
    const text = script.textContent;
    if (this.#scripts.get(script)?.text !== text) this.#scripts.set(script, { url: this.#url, text });
    return this.#scripts.get(script)?.url !== this.#url;
  }
}
