// The popup's report on a listing.
/** @import { Listing, PageAnswer, Site, Summary } from "../shared/types" */
/** @import { Child } from "../shared/dom.js" */
import { h } from "../shared/dom.js";
import { mainGap } from "../shared/gaps.js";
import { language, say } from "../shared/strings.js";
import { finding, isFlagged, percent } from "../shared/wording.js";
import { headline, shares } from "./headline.js";

// Beyond this many reviews, one cell each would be too thin to see.
const MOST_CELLS = 40;

/**
 * @param {PageAnswer} answer
 * @param {Site | undefined} site
 * @param {string[]} badged
 * @param {(id: string) => unknown} jump
 */
export function reportView(answer, site, badged, jump) {
  const { listing, summary } = answer;
  const overview = h(
    "section",
    { class: "card overview", "data-state": "report" },
    listing.name && h("p", { class: "listing muted", title: listing.name }, listing.name),
    headline(answer),
    summary.judged > 0 && ratioPicture(summary),
    legend(summary),
    shares(summary),
    h("p", { class: "basis muted" }, basis(answer, site, badged)),
  );
  const warning = answer.warning ? h("p", { class: "card notice", role: "alert" }, answer.warning) : null;
  const fallback =
    answer.reader === "safety_net"
      ? h("p", { class: "card notice" }, say("safetyNet", site?.name ?? ""))
      : null;
  return [
    warning,
    fallback,
    overview,
    averages(listing, summary),
    reasons(summary),
    flaggedList(answer, badged, jump),
  ].filter((part) => part !== null);
}

/** @param {Summary} summary */
function counts({ seen, judged, likely_fake, suspicious }) {
  return { likely_fake, suspicious, no_signs: judged - likely_fake - suspicious, not_judged: seen - judged };
}

/**
 * The judged reviews as a bar, with the interval of the flagged share on the same scale beneath.
 * @param {Summary} summary
 */
function ratioPicture(summary) {
  const cells = Object.entries({ ...counts(summary), not_judged: 0 }).flatMap(([verdict, count]) => {
    const widths = count && summary.judged > MOST_CELLS ? [count] : Array(count).fill(1);
    return widths.map((width) => styled(h("span", { "data-verdict": verdict }), { flexGrow: String(width) }));
  });
  const [low, high] = summary.interval ?? [0, 1];
  const bracket = styled(h("div", { class: "bracket" }), {
    marginLeft: `${low * 100}%`,
    width: `${(high - low) * 100}%`,
  });
  return h(
    "figure",
    { class: summary.grade ? "ratio" : "ratio withheld" },
    h("div", { "aria-hidden": "true" }, h("div", { class: "bar" }, ...cells), bracket),
    h("figcaption", { class: "muted" }, say("interval", percent(low), percent(high))),
  );
}

/** @param {Summary} summary */
function legend(summary) {
  const entries = Object.entries(counts(summary)).filter(([, count]) => count > 0);
  const chips = entries.map(([verdict, count]) =>
    h("li", { "data-verdict": verdict }, h("span", { class: "shape" }), say(`${verdict}_count`, count)),
  );
  return h("ul", { class: "legend" }, ...chips);
}

/**
 * @param {PageAnswer} answer
 * @param {Site | undefined} site
 * @param {string[]} badged
 */
function basis(answer, site, badged) {
  const [total, seen] = [answer.listing.rating_count, answer.summary.seen];
  const sample = total && total >= seen ? say("basedOnOf", seen, total) : say("basedOn", seen);
  const canSeeMore =
    !answer.private && answer.stored !== false && !mainGap(answer) && (!total || total > seen);
  const seeMore = site?.wording?.[language()]?.see_more ?? say("seeMore");
  const unbadged = new Set(answer.reviews.flatMap((review) => review?.id ?? [])).size - badged.length;
  return [
    sample,
    unbadged > 0 && say("unbadged", unbadged),
    canSeeMore && seeMore,
    answer.loading && say("modelLoading"),
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {Listing} listing
 * @param {Summary} summary
 */
function averages({ average }, { average_seen, average_adjusted }) {
  const figure = (
    /** @type {string} */ label,
    /** @type {number | null} */ stars,
    /** @type {string} */ missing,
  ) => {
    const value = stars?.toLocaleString(language(), { minimumFractionDigits: 1, maximumFractionDigits: 1 });
    const star = h("span", { class: "star", role: "img", "aria-label": say("stars") }, "★");
    const shown = value ? h("dd", {}, value, star) : h("dd", { class: "missing" }, say(missing));
    return h("div", {}, h("dt", { class: "muted" }, say(label)), shown);
  };
  return h(
    "dl",
    { class: "card figures averages" },
    figure("averageSite", average, "notShown"),
    figure("averageSeen", average_seen, "notShown"),
    figure("averageAdjusted", average_adjusted, "tooFewLeft"),
  );
}

/** @param {Summary} summary */
function reasons({ main_reasons, context }) {
  if (!main_reasons.length && !context.length) return null;
  const rows = main_reasons.map(({ text, count }) => h("li", {}, text, h("b", {}, String(count))));
  return section(
    rows.length ? "mainReasons" : "context",
    rows.length > 0 && h("ul", { class: "tally" }, ...rows),
    ...context.map(({ text }) => h("p", { class: "muted" }, text)),
  );
}

/**
 * @param {PageAnswer} answer
 * @param {string[]} badged
 * @param {(id: string) => unknown} jump
 */
function flaggedList({ reviews, summary }, badged, jump) {
  const here = new Map(reviews.filter(isFlagged).map((review) => [review.id, review]));
  const elsewhere = summary.likely_fake + summary.suspicious - here.size;
  if (!here.size && elsewhere <= 0) return null;
  const rows = [...here.values()].map((review) => {
    const name = h("b", {}, h("span", { class: "shape" }), finding(review));
    const excerpt = h("span", { class: "excerpt muted" }, review.excerpt || say("noText"));
    return h(
      "li",
      {},
      h(
        "button",
        {
          type: "button",
          "data-verdict": review.verdict,
          disabled: !badged.includes(review.id),
          click: () => jump(review.id),
        },
        name,
        excerpt,
      ),
    );
  });
  return section(
    "flaggedReviews",
    rows.length > 0 && h("ul", { class: "flagged" }, ...rows),
    elsewhere > 0 && h("p", { class: "muted" }, say("flaggedElsewhere", elsewhere)),
  );
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
function section(title, ...children) {
  return h("section", { class: "card list" }, h("h2", {}, say(title)), ...children);
}

/**
 * The content security policy forbids style attributes, but not this.
 * @param {HTMLElement} target
 * @param {Partial<CSSStyleDeclaration>} style
 */
function styled(target, style) {
  Object.assign(target.style, style);
  return target;
}
