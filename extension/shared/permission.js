/** Leave to call the backend. Browsers let the user withdraw it. */
export const LOOPBACK = { origins: ["http://127.0.0.1/*"] };

/**
 * Leave to run on some pages, which browsers give only for their whole hosts.
 * @param {string[]} matches
 */
export function leaveFor(matches) {
  return { origins: matches.map((match) => match.replace(/(\/\/[^/]+).*/, "$1/*")) };
}
