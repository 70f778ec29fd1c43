/** The backend's state, and what it has seen. */

import { fill, h, svg } from "/extension/shared/dom.js";
import { call } from "../api.js";
import { UNKNOWN, ago, counted, day, number, percent } from "../format.js";
import { judgingNotice, keepFresh, newsDetector } from "../fresh.js";
import { pairingPanel } from "../pairing.js";
import { card, columns, heading, note, table, tiles, warning } from "../parts.js";
import { DAY, plot, timeAxis } from "../plot.js";
import { ENGINES } from "./settings.js";

/** @typedef {{day: string, seen: number, judged: number, flagged: number}} Day */

/** @type {Record<string, string>} */
const DEVICES = { cpu: "CPU", cuda: "GPU (CUDA)", mps: "GPU (Apple)" };

/**
 * @param {Day[]} days Those with judged reviews, oldest first.
 * @param {string} today
 */
function flaggedOverTime(days, today) {
  const highest = Math.max(...days.map(({ flagged, judged }) => flagged / judged));
  const top = [0.04, 0.08, 0.2, 0.4, 0.6].find((limit) => highest <= limit) ?? 1;
  const last = Math.max(Date.parse(today), Date.parse(days[days.length - 1].day));
  const chart = plot({
    label: `Share of reviews flagged each day, at most ${percent(highest)}. The table below has the figures.`,
    height: 220,
    across: timeAxis(Math.min(Date.parse(days[0].day), last - 12 * DAY), last),
    up: { min: 0, max: top, ticks: [0, 1, 2, 3, 4].map((step) => [(top * step) / 4, percent((top * step) / 4)]) },
    marks: (x, y) =>
      days.map((counts) => {
        const width = Math.min(28, (x(DAY) - x(0)) * 0.7);
        // A day with nothing flagged still gets a sliver, to tell it from a day with nothing seen.
        const height = Math.max(3, y(0) - y(counts.flagged / counts.judged));
        const place = { x: x(Date.parse(counts.day)) - width / 2, y: y(0) - height, width, height, rx: 1.5 };
        return svg(
          "rect",
          { ...place, "data-verdict": counts.flagged ? "suspicious" : "no_signs" },
          svg("title", {}, `${day(counts.day)}: ${counts.flagged} of ${counts.judged} flagged`),
        );
      }),
  });
  const rows = days.map(({ day: date, judged, flagged }) => [
    day(date),
    number(judged),
    number(flagged),
    percent(flagged / judged),
  ]);
  const figures = table("Figures by day", ["Day", "Judged", "Flagged", "Share"], rows.reverse());
  return [chart, h("details", {}, h("summary", {}, "Show as a table"), figures)];
}

/** @param {[string, string][]} pairs */
const facts = (pairs) =>
  h("dl", { class: "facts" }, ...pairs.map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]));

/** @param {any} state */
function counts(state) {
  const { totals, activity } = state;
  const lookups = activity.cache_hits + activity.cache_misses;
  /** @type {Day[]} */
  const days = state.days.filter((/** @type {Day} */ each) => each.judged > 0);
  const idle = "No pages since Unshill started";
  return [
    state.warnings.map(warning),
    h("p", { class: "notice", role: "status" }, judgingNotice(state.outdated)),
    tiles([
      [
        "Reviews checked",
        totals ? number(totals.seen) : UNKNOWN,
        totals && `on ${counted(totals.listings, "listing")} in your history`,
      ],
      [
        "Flagged",
        percent(totals?.judged ? totals.flagged / totals.judged : null),
        totals && `${number(totals.flagged)} of ${number(totals.judged)} judged`,
      ],
      [
        "Cache hits",
        percent(lookups ? activity.cache_hits / lookups : null),
        lookups ? `${number(activity.cache_hits)} of ${counted(lookups, "review")} since the start` : idle,
      ],
      [
        "Time per page",
        activity.pages ? `${number(Math.round(activity.median_ms))} ms` : UNKNOWN,
        activity.pages ? `median; 95% within ${number(Math.ceil(activity.p95_ms))} ms` : idle,
      ],
    ]),
    card(
      "Share flagged over time",
      days.length
        ? [note("By the day on which you first saw each review."), ...flaggedOverTime(days, state.today)]
        : note("Nothing yet. Open a page with reviews, and they are counted here."),
    ),
  ];
}

/** @type {import("../main.js").View} */
export async function overview({ left }) {
  const figures = h("div", { class: "stack wide" });
  const drawn = keepFresh(left, draw);
  const isNews = newsDetector();

  async function draw() {
    const latest = await call("GET", "overview");
    if (isNews(latest)) fill(figures, ...counts(latest));
    drawn(latest.outdated > 0);
    return latest;
  }

  const [state, pairings] = await Promise.all([draw(), call("GET", "browsers")]);
  /** @type {import("../pairing.js").Browser[]} */
  const browsers = pairings.browsers;
  const heard = Math.max(0, ...browsers.map((browser) => browser.last_heard ?? 0));
  return [
    heading("Overview"),
    figures,
    columns(
      card(
        "Engine",
        facts([
          ["Engine", ENGINES[state.engine].name + (state.loading ? " (still loading)" : "")],
          ["Device", DEVICES[state.device] ?? state.device],
          ["Model", state.model],
          ["Sensitivity", state.sensitivity.replace(/^./, (/** @type {string} */ first) => first.toUpperCase())],
        ]),
        state.device_notice && note(state.device_notice),
      ),
      card(
        "Extension",
        pairingPanel(pairings, left),
        note(
          `${counted(browsers.length, "browser")} paired. `,
          heard ? `Last heard from ${ago(heard)}. ` : "None heard from since Unshill started. ",
          h("a", { href: "#/setup" }, "Set up a browser"),
        ),
      ),
    ),
  ];
}
