/** @import { Site } from "../shared/types" */

/**
 * The site that a host belongs to, and the storefront's name, such as "amazon.de".
 * @param {Record<string, Site>} sites
 * @param {string} hostname
 */
export function findShop(sites, hostname) {
  for (const site of Object.values(sites)) {
    const match = hostname.match(site.host);
    if (match) return { site, name: match[0].replace(/^\./, "") };
  }
  return null;
}

/**
 * The address up to the listing's id, or null if it names no listing.
 * What follows, in the path as in the query, holds search words and session ids.
 * @param {Site} site
 * @param {string} address
 */
export function listingUrl(site, address) {
  const url = URL.parse(address);
  const match = url?.hostname.match(site.host) && new RegExp(site.listing_path).exec(url.pathname);
  return url && match ? url.origin + url.pathname.slice(0, match.index + match[0].length) : null;
}
