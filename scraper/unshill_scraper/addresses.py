"""Which site and listing a URL belongs to."""

import re
from urllib.parse import parse_qsl, quote, unquote, urlencode, urlsplit

from unshill_scraper.records import Address, Listing, Review, UnsupportedPage
from unshill_scraper.sites import GENERAL, SITES, reader

_USUAL_PORTS = {"http": 80, "https": 443}
# Some servers keep the session in the path.
_SESSION = re.compile(r";.*|/\([A-Z]\([^/]*\)\)|/ref=.*|/(?:sid|session_?id)[=/][^/]*", re.IGNORECASE)


def locate(url: str) -> Address | None:
    url = url.strip()
    try:
        parts = urlsplit(url if re.match(r"(\w+:)?//", url) else f"https://{url}", scheme="https")
        port = parts.port
    except ValueError:
        return None
    host = (parts.hostname or "").rstrip(".")
    if parts.scheme not in _USUAL_PORTS or not re.fullmatch(r"[\w.-]+", host):
        return None
    for site, rules in SITES.items():
        if found := re.search(rules["host"], host):
            return Address(site, host, found[2], parts.path, parts.query)
    origin = f"{parts.scheme}://{host}" + ("" if port in (None, _USUAL_PORTS[parts.scheme]) else f":{port}")
    return Address(origin, host, host, parts.path, parts.query)


def require_address(url: str) -> Address:
    if address := locate(url):
        return address
    raise UnsupportedPage(f"{url[:200]!r} is not a web page's address.")


def is_wall(address: Address) -> bool:
    return bool(re.search(SITES.get(address.site, GENERAL)["wall_path"], address.path))


def listing_at(address: Address) -> Listing | None:
    """The listing's identity, with none of its facts."""
    if address.site not in SITES:
        return _any_listing(address) if address.host else None
    found = re.search(SITES[address.site]["listing_path"], address.path)
    return reader(address.site).identify(address, found) if found else None


def _any_listing(address: Address) -> Listing:
    """Its id is its address, so it starts with its origin and can be no other site's."""
    path = quote(unquote(_SESSION.sub("", address.path)).rstrip("/"), errors="replace") or "/"
    asked = parse_qsl(address.query)
    query = urlencode(
        sorted(pair for pair in asked if pair[0].lower() in GENERAL["listing_query"]), errors="replace"
    )
    url = address.site + path + (f"?{query}" if query else "")
    return Listing(url, address.site, url)


def listing_id(url: str) -> str | None:
    """The same for every URL of one product or business; None for a named site's other pages."""
    address = locate(url)
    listing = listing_at(address) if address else None
    return listing.id if listing else None


def belongs_to(listing_id: str, origin: str) -> bool:
    """Whether a page of this origin may ask about the listing. A named site's domains are one site."""
    address = locate(origin)
    if address is None:
        return False
    if address.site in SITES:
        return listing_id.partition(":")[0] in (address.site, *SITES[address.site]["domains"])
    return listing_id.startswith(f"{address.site}/")


def site_name(listing_id: str, site: str) -> str:
    """Such as "Amazon.de", "Yelp" or "shop.example"."""
    if site not in SITES:
        return site.rpartition("//")[2].removeprefix("www.")
    storefront = listing_id.partition(":")[0]
    ending = "." + storefront.partition(".")[2] if storefront in SITES[site]["domains"] else ""
    return f"{SITES[site]['name']}{ending}"


def review_url(listing: Listing, review: Review) -> str | None:
    """Where the site shows this review, if it has such a place and gave the review's id."""
    rule, address = SITES.get(listing.site, GENERAL)["review_url"], locate(listing.url)
    if not (rule and address and review.id and re.fullmatch(rule["id"], review.id)):
        return None
    if review.id == review.key and not rule.get("id_is_key"):
        return None
    return str(rule["url"]).format(host=address.host, listing=listing.url, id=quote(review.id))
