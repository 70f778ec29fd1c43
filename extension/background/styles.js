// Read here, because fetching the files in every page would delay its badges.

/** @type {import("../shared/types").Requests["styles"][1] | undefined} */
let styles;

export async function badgeStyles() {
  const read = async (/** @type {string} */ path) => (await fetch(chrome.runtime.getURL(path))).text();
  if (styles) return styles;
  const [theme, badge, page] = await Promise.all(
    ["theme.css", "content/badge.css", "content/page.css"].map(read),
  );
  return (styles = { badge: theme + badge, page });
}
