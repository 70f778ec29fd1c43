/** @import { Shop, Site } from "./types" */

/**
 * The named site that an address belongs to, else the rules for every other site.
 * @param {Record<string, Site>} sites
 * @param {string | undefined} address
 * @returns {Shop | null} Null where Unshill reads no page.
 */
export function findShop(sites, address) {
  const url = URL.parse(address ?? "");
  if (!url?.protocol.startsWith("http") || url.hostname === "127.0.0.1") return null;
  for (const [id, site] of Object.entries(sites)) {
    const match = url.hostname.match(site.host);
    if (match) return { id, site, name: match[0].replace(/^(www)?\./, ""), matches: site.matches };
  }
  const id = `${url.protocol}//${url.hostname}/*`;
  return sites.general ? { id, site: sites.general, name: url.hostname, matches: [id] } : null;
}

/**
 * The named sites that the browser asks the user about.
 * @param {Record<string, Site>} sites
 */
export function optionalSites(sites) {
  return Object.entries(sites).filter(([, site]) => site.optional && site.matches.length);
}

/**
 * The address up to the listing's id, or null if it names no listing.
 * The rest, in the path as in the query, holds search words and session ids.
 * @param {Site} site
 * @param {string} address
 */
export function listingUrl(site, address) {
  const url = URL.parse(address);
  const match = url && new RegExp(site.listing_path).exec(url.pathname);
  if (!match) return null;
  const naming = [...url.searchParams].filter(([name]) => site.listing_query?.includes(name.toLowerCase()));
  const query = naming.length ? `?${new URLSearchParams(naming)}` : "";
  return url.origin + url.pathname.slice(0, match.index + match[0].length) + query;
}
