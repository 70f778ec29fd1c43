// Has the backend's general reader look at the page, and keeps the rule that it infers.
/** @import { Problem, Site } from "../shared/types" */
import { ask } from "../shared/ask.js";
import { embeddedReviews } from "./embedded-state.js";
import { lineage, rootsIn } from "./shadow-roots.js";
import { trim } from "./trim.js";

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 8000;
// A widget may come in a new shadow root, which no observer reports.
const POLL_MS = 2000;
// A clock or a counter changes the page's text by less.
const CHARACTERS_OF_NEWS = 40;
const DATA_SCRIPTS = 'script[type*="json"]';

export class RuleFinder {
  /** @type {Site | null} */
  rule = null;
  /** @type {Problem | undefined} */
  problem;
  /** @type {ShadowRoot[]} */
  roots = [];
  #url = "";
  #size = -Infinity;
  #tries = 0;
  #notBefore = 0;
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
    this.expire();
    for (const script of document.querySelectorAll(DATA_SCRIPTS)) this.#isStale(script);
  }

  /** Makes the next search ask at once, even if the page has not changed. */
  expire() {
    this.#size = -Infinity;
    this.#tries = this.#notBefore = 0;
  }

  /**
   * The rule's cards. While there are none it keeps asking, less and less often, as widgets load late.
   * @param {Site} site
   * @param {Site} general
   * @param {boolean} hasFailed Whether the cards last found held no review.
   */
  async find(site, general, hasFailed) {
    clearTimeout(this.#timer);
    if (this.roots.length) this.roots = rootsIn(document);
    let cards = this.#cards(general);
    if (cards.length && !hasFailed) return cards;
    if (performance.now() >= this.#notBefore && (await this.#askIfChanged(site, general))) cards = this.#cards(general);
    const wait = this.#notBefore - performance.now();
    if ((hasFailed || !cards.length) && !document.hidden) this.#timer = setTimeout(this.#lookAgain, wait > 0 ? wait : POLL_MS);
    return cards;
  }

  /**
   * @param {Site} site
   * @param {Site} general
   */
  async #askIfChanged(site, general) {
    this.roots = rootsIn(document);
    const size = [document.documentElement, ...this.roots].reduce((sum, root) => sum + root.textContent.length, 0);
    const isNews = Math.abs(size - this.#size) >= CHARACTERS_OF_NEWS;
    this.#notBefore = performance.now() + (isNews ? 0 : POLL_MS / 2);
    if (!isNews) return false;

    const url = this.#url;
    const isStale = (/** @type {Element} */ script) => this.#isStale(script);
    const embedded = embeddedReviews(site, isStale);
    const html = await trim(document.documentElement, general, isStale);
    const { value, problem } = await ask("rule", { url, html, embedded });
    this.#size = size;
    this.#notBefore = performance.now() + Math.min(FIRST_WAIT_MS * 2 ** this.#tries++, LONGEST_WAIT_MS);
    this.problem = problem;
    const rule = value ? { ...value, inferred: true } : null;
    if (!problem && JSON.stringify(rule) !== JSON.stringify(this.rule)) this.rule = rule;
    return true;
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
