"""A folder for each named site: its rules in `site.json`, which the extension reads too.

A site whose cards take more than selectors to read has a `reader.py` as well.
"""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib import import_module
from importlib.resources import files
from typing import TYPE_CHECKING, Any, Protocol, cast

from unshill_scraper.records import Address, FormerKeys, Listing, Review

if TYPE_CHECKING:
    from lxml.html import HtmlElement

Rules = Mapping[str, Any]
ReadReview = Callable[[str], Review | None]

NO_ELEMENT = ":not(*)"
_NO_TEXT = "(?!)"
_DEFAULTS: Rules = {
    "optional": True,
    "paths": "/*",
    "evidence": [],
    "listing_id": "{site}:{name}",
    "listing_query": [],
    "review_url": None,
    "search_path": _NO_TEXT,
    "search_result": NO_ELEMENT,
    "result_id": None,
    "wall_path": _NO_TEXT,
    "wall": NO_ELEMENT,
    "block": NO_ELEMENT,
    "review_hint": NO_ELEMENT,
    "badge_after": NO_ELEMENT,
    "drop": "script, style",
    "withhold": NO_ELEMENT,
    "keep_attributes": ["class"],
    "keep_on": {},
    "facts": [],
    "about": {},
    "fields": {"text": None},
    "state": None,
    "embedded": None,
    "wording": {"en": {"see_more": "Load more reviews: each one you load is added."}},
}


class Reader(Protocol):
    """What a site's `reader.py` provides. `cards/reader.py` does so for the sites that have none."""

    def identify(self, address: Address, found: re.Match[str]) -> Listing:
        """The listing that `listing_path` found, with none of its facts."""

    def read_facts(self, listing: Listing, facts: Sequence[str]) -> Listing: ...

    def review_reader(self, address: Address, state: Mapping[str, Any] | None) -> ReadReview: ...

    def saved_state(self, document: "HtmlElement", blocks: Sequence[str]) -> dict[str, Any]:
        """What the extension would send of the embedded data. Needed only where the rules have `state`."""

    def former_keys(self, listing: Listing, blocks: Sequence[str]) -> FormerKeys:
        """Needed only where the rules have `keys_changed`."""


def _completed(stated: bytes) -> dict[str, Any]:
    rules = {**_DEFAULTS, **json.loads(stated)}
    domains = rules["domains"]
    return rules | {
        "host": rf"(^|\.)({'|'.join(map(re.escape, domains)) or _NO_TEXT})$",
        "matches": [f"https://*.{domain}{rules['paths']}" for domain in domains],
    }


SITES: dict[str, dict[str, Any]] = {
    folder.name: _completed((folder / "site.json").read_bytes())
    for folder in sorted(files(__name__).iterdir(), key=lambda folder: folder.name)
    if (folder / "site.json").is_file()
}
# For every other site.
GENERAL = _completed((files("unshill_scraper") / "general" / "site.json").read_bytes())


@cache
def reader(site: str) -> Reader:
    has_own = (files(__name__) / site / "reader.py").is_file()
    name = f"{__name__}.{site}.reader" if has_own else "unshill_scraper.cards.reader"
    return cast(Reader, import_module(name))
