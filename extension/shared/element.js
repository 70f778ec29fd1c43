/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Builds an element. Strings become text nodes, so a review can never become markup.
 * @param {string} tag
 * @param {Record<string, string | ((event: Event) => unknown)>} attributes Functions become listeners.
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const built = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") built.addEventListener(name, value);
    else built.setAttribute(name, value);
  }
  built.append(...children.filter((child) => child != null && child !== false));
  return built;
}
