// Keeps a badge on every review block of a listing's page.
/** @import { PageAnswer, Problem, Report, Review, Site } from "../shared/types" */
/** @import { Shading } from "./shade.js" */
import { ask } from "../shared/ask.js";
import { Badge } from "./badge.js";
import { embeddedState } from "./embedded-state.js";
import { loadStyles } from "./overlay.js";
import { pace } from "./pace.js";
import { shadeFor } from "./shade.js";
import { forgetAll, trim, trimBlock } from "./trim.js";

export class ReviewBadges {
  /** @type {Map<Element, Badge>} */
  #badges = new Map();
  /** @type {Map<string, Review | null>} By a block's trimmed HTML, so that a redrawn block needs no request. */
  #verdicts = new Map();
  /** @type {PageAnswer | undefined} */
  #answer;
  /** @type {Problem | undefined} */
  #problem;
  #sent = { url: "", blocks: /** @type {string[]} */ ([]) };
  #expired = false;

  /**
   * @param {Site} site
   * @param {string} url
   * @param {Shading} shading
   * @returns {Promise<Report>}
   */
  async update(site, url, shading) {
    /** @type {Map<Element, string>} */
    const found = new Map();
    for (const block of document.querySelectorAll(site.block)) {
      await pace();
      found.set(block, trimBlock(block, site));
    }
    await this.#draw(found, site, shading);
    if (!found.size) return { status: document.querySelector(site.review_hint) ? "unreadable" : "noReviews" };

    const blocks = [...found.values()];
    const sent = this.#sent;
    const isSame = blocks.length === sent.blocks.length && blocks.every((html, at) => html === sent.blocks[at]);
    if (this.#expired || !isSame) {
      // After in-page navigation the old reviews linger under the new address. Filed there, they would look copied.
      const lingering = !new Set(blocks).isDisjointFrom(new Set(sent.blocks));
      await this.#judge(site, lingering ? sent.url : url, blocks, isSame && !this.#problem);
      await this.#draw(found, site, shading);
    }
    if (this.#problem) return { problem: this.#problem };
    return this.#answer?.reviews.some(Boolean) ? { answer: this.#answer } : { status: "unreadable" };
  }

  /** Makes the next update ask the backend even if the page has not changed. */
  expire() {
    this.#expired = true;
  }

  clear() {
    for (const badge of this.#badges.values()) badge.remove();
    this.#badges.clear();
    forgetAll();
  }

  /** @param {string} id */
  jumpTo(id) {
    [...this.#badges.values()].find((badge) => badge.review?.id === id)?.present();
  }

  /**
   * @param {Site} site
   * @param {string} url
   * @param {string[]} blocks
   * @param {boolean} again
   */
  async #judge(site, url, blocks, again) {
    this.#expired = false;
    this.#sent = { url, blocks };
    const facts = [];
    for (const selector of site.facts) {
      await pace();
      const fact = document.querySelector(selector);
      if (fact) facts.push(trim(fact, site));
    }
    const state = embeddedState(site, blocks);
    const [{ value, problem }] = await Promise.all([
      ask("judge", { url, blocks, facts, state, again }),
      loadStyles(),
    ]);
    this.#problem = problem;
    if (!value) return;
    this.#answer = value;
    this.#verdicts = new Map(blocks.map((html, at) => [html, value.reviews[at]]));
  }

  /**
   * @param {Map<Element, string>} found
   * @param {Site} site
   * @param {Shading} shading
   */
  async #draw(found, site, shading) {
    for (const [block, badge] of this.#badges) {
      if (this.#verdicts.has(found.get(block) ?? "")) continue;
      badge.remove();
      this.#badges.delete(block);
    }
    for (const [block, html] of found) {
      const review = this.#verdicts.get(html);
      if (review === undefined) continue;
      await pace();
      const badge = this.#badges.get(block) ?? new Badge(block, site, this.#surroundings);
      this.#badges.set(block, badge);
      badge.show(review, shadeFor(review, shading));
    }
  }

  /** @type {import("./panel.js").Surroundings} */
  #surroundings = {
    reviews: () => {
      const shown = [...this.#badges.values()].flatMap(({ review }) => review ?? []);
      return [...new Map(shown.map((review) => [review.id, review])).values()];
    },
    jumpTo: (id) => this.jumpTo(id),
    corrector: () => (this.#answer?.private ? null : this.#correct),
  };

  /** @type {import("./panel.js").Correct} */
  #correct = async (review, fake) => {
    const { problem } = await ask("correct", {
      listing: this.#answer?.listing.id ?? "",
      review: review.id,
      fake,
    });
    return problem;
  };
}
