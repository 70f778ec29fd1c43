/** Numbers and dates as people read them. */

const LOCALE = "en";
export const UNKNOWN = "–";

/** @param {number} value */
export const number = (value) => value.toLocaleString(LOCALE, { maximumFractionDigits: 1 });

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number | null} share */
export function percent(share) {
  if (share === null) return UNKNOWN;
  const digits = share < 0.01 ? 2 : share < 0.1 || share > 0.99 ? 1 : 0;
  return share.toLocaleString(LOCALE, { style: "percent", maximumFractionDigits: digits });
}

/** @param {string | number} when An ISO date, or milliseconds at a UTC midnight. */
export const day = (when) => new Date(when).toLocaleDateString(LOCALE, { dateStyle: "medium", timeZone: "UTC" });

/** @param {number} seconds Since 1970. */
export function ago(seconds) {
  const minutes = Math.floor((Date.now() / 1000 - seconds) / 60);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${counted(minutes, "minute")} ago`;
  if (minutes < 24 * 60) return `${counted(Math.floor(minutes / 60), "hour")} ago`;
  return `on ${new Date(seconds * 1000).toLocaleDateString(LOCALE, { dateStyle: "medium" })}`;
}
