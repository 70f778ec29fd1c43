"""Which site and listing a URL belongs to. sites.json is shared with the browser extension."""

import json
import re
import unicodedata
from dataclasses import dataclass
from importlib.resources import files
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from unshill_scraper.records import Listing, Site, UnsupportedPage

SITES: dict[Site, dict[str, Any]] = json.loads(files(__package__).joinpath("sites.json").read_bytes())


@dataclass(frozen=True, slots=True)
class Address:
    site: Site
    host: str = ""
    # The storefront's ending, such as "co.uk".
    region: str = "com"
    path: str = ""

    @property
    def is_wall(self) -> bool:
        return bool(re.search(SITES[self.site]["wall_path"], self.path))

    @property
    def listing(self) -> Listing | None:
        """The listing's identity, with none of its facts."""
        found = re.search(SITES[self.site]["listing_path"], self.path)
        if not found:
            return None
        origin = f"https://www.{self.site}.{self.region}"
        if self.site == "amazon":
            asin = found[1].upper()
            return Listing(f"amazon.{self.region}:{asin}", "amazon", f"{origin}/dp/{asin}")
        slug = unicodedata.normalize("NFC", unquote(found[1]))
        section = self.path.split("/")[1]
        # Reviews that Yelp filtered out do not count in the rating, so they must not lower the grade.
        suffix = "" if section == "biz" else ":not-recommended"
        return Listing(f"yelp:{slug}{suffix}", "yelp", f"{origin}/{section}/{quote(slug, errors='replace')}")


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
    raise UnsupportedPage(f"{url[:200]!r} is not an Amazon or Yelp address.")


def listing_id(url: str) -> str | None:
    """The same for every URL of one product or business; None for any other URL."""
    address = locate(url)
    listing = address.listing if address else None
    return listing.id if listing else None
