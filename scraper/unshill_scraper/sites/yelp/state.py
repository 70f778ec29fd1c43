"""The data that Yelp embeds in a page: review ids, and the reviewer counts that most cards leave out.

It describes the page as first loaded. So it is joined to a card by author and date, never by position:
after paging it matches nothing, and the fields stay unknown.
"""

import datetime
import html
import re
from collections.abc import Iterator, Mapping
from typing import Any

from unshill_scraper.dates import read_date
from unshill_scraper.picking import decode, get, pick
from unshill_scraper.sites import SITES

_FEED_2022 = "legacyProps.bizDetailsProps.bizDetailsPageProps.reviewFeedQueryProps.reviews"


class State:
    """Look-ups in the cut-down data. It comes from a web page, so any part may have any shape."""

    def __init__(self, entries: Mapping[str, Any] | None) -> None:
        self._entries = entries or {}
        self._ids: dict[tuple[str, str], str] = {}
        for key, entry in self._entries.items():
            if key.startswith("Review:"):
                author = str(get(entry, "author.__ref"))
                day = str(get(entry, "createdAt.localDateTimeForBusiness"))[:10]
                self._ids.setdefault((author, day), key.removeprefix("Review:"))

    def review_id(self, author: str | None, date: datetime.date | None) -> str | None:
        return self._ids.get((f"User:{author}", str(date))) if author and date else None

    def count(self, author: str | None, field: str) -> int | None:
        value = get(self._entries.get(f"User:{author}"), field)
        return value if type(value) is int and 0 <= value <= 10**9 else None


def _decode(script: str) -> Any:
    text = script.strip().removeprefix("<!--").removesuffix("-->")
    # The common entity goes first because html.unescape makes a Python call for each one.
    return decode(html.unescape(text.replace("&quot;", '"')))


def cut_down(script: str, blocks: list[str]) -> dict[str, Any]:
    """The listed fields of the entries that concern these blocks, as the extension sends them."""
    entries = _decode(script)
    if not isinstance(entries, dict):
        return {}
    fields = SITES["yelp"]["state"]["entries"]
    sent = set(re.findall(r"[\w-]+", "".join(blocks)))
    users = {key for key in entries if key.startswith("User:") and key.removeprefix("User:") in sent}
    return {
        key: pick(entry, fields[kind])
        for key, entry in entries.items()
        if (kind := key.partition(":")[0]) in fields
        and (key in users or str(get(entry, "author.__ref")) in users)
    }


def from_2022(script: str) -> Iterator[tuple[str, Any]]:
    """The same entries from a page saved in 2022, which kept its reviews in another script."""
    reviews = get(_decode(script), _FEED_2022)
    for review in reviews if isinstance(reviews, list) else []:
        user = f"User:{get(review, 'userId')}"
        date = read_date(str(get(review, "localizedDate")), month_first=True)
        yield user, pick(get(review, "user"), SITES["yelp"]["state"]["entries"]["User"])
        yield (
            f"Review:{get(review, 'id')}",
            {"author": {"__ref": user}, "createdAt": {"localDateTimeForBusiness": str(date)}},
        )
