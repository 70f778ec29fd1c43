"""Which site and listing a URL belongs to."""

import re
from urllib.parse import urlsplit

from unshill_scraper.records import Address, Listing, UnsupportedPage
from unshill_scraper.sites import SITES, reader

SITE_NAMES = " or ".join(rules["name"] for rules in SITES.values())


def is_wall(address: Address) -> bool:
    return bool(re.search(SITES[address.site]["wall_path"], address.path))


def listing_at(address: Address) -> Listing | None:
    """The listing's identity, with none of its facts."""
    found = re.search(SITES[address.site]["listing_path"], address.path)
    return reader(address.site).identify(address, found[1]) if found else None


def locate(url: str) -> Address | None:
    url = url.strip()
    try:
        parts = urlsplit(url if re.match(r"(\w+:)?//", url) else f"https://{url}", scheme="https")
    except ValueError:
        return None
    host = (parts.hostname or "").rstrip(".")
    for site, rules in SITES.items():
        if parts.scheme in ("http", "https") and (found := re.search(rules["host"], host)):
            return Address(site, host, found[2], parts.path)
    return None


def require_address(url: str) -> Address:
    if address := locate(url):
        return address
    raise UnsupportedPage(f"{url[:200]!r} is not an {SITE_NAMES} address.")


def listing_id(url: str) -> str | None:
    """The same for every URL of one product or business; None for any other URL."""
    address = locate(url)
    listing = listing_at(address) if address else None
    return listing.id if listing else None
