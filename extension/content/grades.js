// Puts the grade on each search result whose reviews the user has already seen.
/** @import { Grade, Problem, Report, Site } from "../shared/types" */
import { ask } from "../shared/ask.js";
import { h } from "../shared/dom.js";
import { listingUrl } from "../shared/site.js";
import { say } from "../shared/strings.js";
import { loadStyles, Overlay } from "./overlay.js";
import { pace } from "./pace.js";

export class GradeChips {
  /** @type {Map<string, Grade | null>} */
  #grades = new Map();
  /** @type {Map<Element, {grade: Grade, overlay: Overlay}>} */
  #chips = new Map();
  /** @type {Problem | undefined} */
  #problem;

  /**
   * @param {Site} site
   * @returns {Promise<Report>}
   */
  async update(site) {
    const results = await resultUrls(site);
    const urls = [...new Set(results.values())].filter((url) => !this.#grades.has(url));
    if (urls.length) {
      const { value, problem } = await ask("grades", urls);
      this.#problem = problem;
      urls.forEach((url, at) => this.#grades.set(url, value?.[at] ?? null));
    }
    for (const [result, { grade, overlay }] of this.#chips) {
      if (overlay.attached && grade === this.#grades.get(results.get(result) ?? "")) continue;
      overlay.remove();
      this.#chips.delete(result);
    }
    for (const [result, url] of results) {
      const grade = this.#grades.get(url);
      if (!grade?.judged || this.#chips.has(result)) continue;
      await loadStyles();
      await pace();
      this.#chips.set(result, { grade, overlay: attachChip(result, grade) });
    }
    return this.#problem ? { problem: this.#problem } : { status: "search" };
  }

  expire() {
    this.#grades.clear();
  }

  clear() {
    for (const { overlay } of this.#chips.values()) overlay.remove();
    this.#chips.clear();
    this.expire();
  }
}

/** @param {Site} site */
async function resultUrls(site) {
  /** @type {Map<Element, string>} */
  const urls = new Map();
  for (const result of document.querySelectorAll(site.search_result)) {
    await pace();
    const links = [...result.querySelectorAll("a")]
      .filter((link) => link.hostname.match(site.host))
      .map((link) => link.href);
    // A sponsored result links to a redirect, but carries the listing's id.
    const id = site.result_id && result.getAttribute(site.result_id.attribute);
    if (id) links.push(location.origin + site.result_id?.path + encodeURIComponent(id));
    const url = links.map((link) => listingUrl(site, link)).find(Boolean);
    if (url) urls.set(result, url);
  }
  return urls;
}

/**
 * @param {Element} result
 * @param {Grade} grade
 */
function attachChip(result, { grade, flagged, judged }) {
  const overlay = new Overlay(result);
  overlay.host.dataset.unshillGrade = grade ?? "";
  const counts = h("span", { class: "aside" }, ` ${say("flaggedOf", flagged, judged)}`);
  const label = grade ? say("searchGrade", grade) : say("searchNoGrade");
  overlay.root.append(
    h("span", { class: "chip", "data-grade": grade ?? "", title: say("gradeSource") }, label, counts),
  );
  overlay.attach(null);
  return overlay;
}
