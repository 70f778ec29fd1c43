"""A folder for each site: its rules in `site.json`, which the extension reads too, and `reader.py`."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from importlib.resources import files
from typing import TYPE_CHECKING, Any, Protocol, cast

from unshill_scraper.records import Address, Listing, Review

if TYPE_CHECKING:
    from bs4 import Tag
    from lxml.html import HtmlElement

ReadReview = Callable[[str], Review | None]


class Reader(Protocol):
    """What a site's `reader.py` provides."""

    def identify(self, address: Address, name: str) -> Listing:
        """The listing that `listing_path` found this name for, with none of its facts."""

    def read_facts(self, listing: Listing, tags: "list[Tag]") -> Listing: ...

    def review_reader(self, address: Address, state: Mapping[str, Any] | None) -> ReadReview: ...

    def saved_state(self, document: "HtmlElement", blocks: Sequence[str]) -> dict[str, Any]:
        """What the extension would send of the embedded data. Needed only where the rules have `state`."""


def _with_host(rules: dict[str, Any]) -> dict[str, Any]:
    return rules | {"host": rf"(^|\.)({'|'.join(map(re.escape, rules['domains']))})$"}


SITES: dict[str, dict[str, Any]] = {
    folder.name: _with_host(json.loads((folder / "site.json").read_bytes()))
    for folder in sorted(files(__name__).iterdir(), key=lambda folder: folder.name)
    if (folder / "site.json").is_file()
}


def reader(site: str) -> Reader:
    return cast(Reader, import_module(f"{__name__}.{site}.reader"))
