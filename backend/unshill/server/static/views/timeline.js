/** A listing's reviews by date and stars. */

import { h, svg } from "/extension/shared/dom.js";
import { say } from "/extension/shared/strings.js";
import { VERDICTS, isFlagged } from "/extension/shared/wording.js";
import { counted, day } from "../format.js";
import { note } from "../parts.js";
import { plot, timeAxis } from "../plot.js";

/** @typedef {import("/extension/shared/types").Verdict} Verdict */

/** @type {Record<Verdict, string>} Each has a shape of its own, around (0, 0). */
const SHAPES = {
  likely_fake: "M0-7.5l7.5 7.5l-7.5 7.5l-7.5-7.5z",
  suspicious: "M0-7l7 12.5h-14z",
  no_signs: "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  not_judged: "M-4.5-2h9v4h-9z",
};
const OFFSETS = [0, -9, 9, -17, 17];

/** @param {{verdict: Verdict, date: string | null, rating: number | null}[]} reviews */
export function timeline(reviews) {
  const points = reviews
    .flatMap(({ verdict, date, rating }) => (date && rating ? [{ verdict, rating, time: Date.parse(date) }] : []))
    .sort((first, second) => first.time - second.time);
  if (points.length === 0) return note("None of these reviews has both a date and stars.");
  const [first, last] = [points[0].time, points[points.length - 1].time];
  const span = first === last ? day(first) : `${day(first)} to ${day(last)}`;
  const chart = plot({
    label: `${counted(points.length, "review")} by date and stars, ${span}`,
    height: 260,
    across: timeAxis(first, last),
    up: { min: 0.6, max: 5.4, ticks: [1, 2, 3, 4, 5].map((stars) => [stars, `${stars} ★`]) },
    marks(x, y) {
      // A burst would otherwise look like a single review.
      const crowds = new Map();
      const flaggedOnTop = points.toSorted((one, other) => Number(isFlagged(one)) - Number(isFlagged(other)));
      return flaggedOnTop.map(({ verdict, rating, time }) => {
        const spot = `${Math.round(x(time) / 8)} ${rating}`;
        const earlier = crowds.get(spot) ?? 0;
        crowds.set(spot, earlier + 1);
        const transform = `translate(${x(time)} ${y(rating) + OFFSETS[earlier % OFFSETS.length]})`;
        return svg(
          "path",
          { d: SHAPES[verdict], transform, "data-verdict": verdict },
          svg("title", {}, `${day(time)}, ${counted(rating, "star")}: ${say(verdict)}`),
        );
      });
    },
  });
  const keys = VERDICTS
    .filter((verdict) => points.some((point) => point.verdict === verdict))
    .map((verdict) => {
      const shape = svg("path", { d: SHAPES[verdict], "data-verdict": verdict });
      return h("li", {}, svg("svg", { viewBox: "-8 -8 16 16", "aria-hidden": "true" }, shape), say(verdict));
    });
  return [chart, h("div", { class: "row apart" }, h("ul", { class: "legend" }, keys), note(span))];
}
