// Reads a listing's page by its site's own rules or, failing those, by a rule from the general reader.
/** @import { Report, Site } from "../shared/types" */
/** @import { Shading } from "./shade.js" */
import { ReviewBadges } from "./reviews.js";
import { RuleFinder } from "./rule-finder.js";

// A named site's reviews often come a moment after its page. Until then the general reader would only be wasted.
const GRACE_MS = 1000;

export class ListingPage {
  #own = new ReviewBadges();
  #inferred = new ReviewBadges();
  #finder;
  #lookAgain;
  #watch;
  #grace = { url: "", isOver: false };

  /**
   * @param {() => void} lookAgain
   * @param {(root: Node) => void} watch Has changes under a node reported.
   */
  constructor(lookAgain, watch) {
    this.#finder = new RuleFinder(lookAgain);
    this.#lookAgain = lookAgain;
    this.#watch = watch;
  }

  /**
   * @param {Site} site
   * @param {Site | undefined} general An older backend has none.
   * @param {string} url
   * @param {Shading} shading
   * @returns {Promise<Report>}
   */
  async update(site, general, url, shading) {
    this.#finder.visit(url);
    const own = await this.#own.update([...document.querySelectorAll(site.block)], site, url, shading);
    if (own?.answer || own?.problem) {
      this.#inferred.clear();
      return own;
    }
    const status = own || document.querySelector(site.review_hint) ? "unreadable" : "noReviews";
    const isExpected =
      site === general || site.cards_by_text?.some((domain) => location.hostname.endsWith(domain));
    if (!general) return { status };
    if (!isExpected && !own && !this.#isGraceOver(url))
      return { status: status === "noReviews" ? status : "checking" };

    const cards = this.#finder.find(site, general);
    const { rule, roots, problem, isPending } = this.#finder;
    roots.forEach(this.#watch);
    if (!rule) this.#inferred.clear();
    const inferred = rule && (await this.#inferred.update(cards, rule, url, shading));
    if (inferred?.answer || inferred?.problem) return inferred;
    return problem ? { problem } : { status: isPending ? "checking" : status };
  }

  /** @param {string} url */
  #isGraceOver(url) {
    if (this.#grace.url !== url) {
      const grace = { url, isOver: false };
      this.#grace = grace;
      setTimeout(() => {
        grace.isOver = true;
        this.#lookAgain();
      }, GRACE_MS);
    }
    return this.#grace.isOver;
  }

  /** @param {MutationRecord[]} changes */
  notice(changes) {
    for (const part of [this.#own, this.#inferred, this.#finder]) part.notice(changes);
  }

  /** Makes the next update ask the backend even if the page has not changed. */
  expire() {
    for (const badges of [this.#own, this.#inferred]) badges.expire();
    if (this.#finder.problem) this.#finder.expire();
  }

  clear() {
    for (const badges of [this.#own, this.#inferred]) badges.clear();
  }

  /** @param {string} id */
  jumpTo(id) {
    for (const badges of [this.#own, this.#inferred]) badges.jumpTo(id);
  }
}
