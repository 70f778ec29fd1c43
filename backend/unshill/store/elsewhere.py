"""What a site's other listings show about one listing's reviews, and which of them a change bears on."""

import json
import re
from collections import defaultdict
from collections.abc import Collection
from typing import Any

from sqlalchemy import Connection, Row, text

from unshill.judging.evidence import Copies, Elsewhere
from unshill.store.history import Record
from unshill.store.schema import reviews
from unshill_scraper import Review

# Thousands of people write "Great product": looking them all up would be slow, and prove nothing.
_CHARACTERS_WORTH_LOOKING_UP = 30
# So many settle it, and a stock phrase may be stored thousands of times.
_ENOUGH_ROWS = 100
_MADE_UP_ID = re.compile("[0-9a-f]{24}")  # the scraper's hash, where the page shows no id


def _matching(column: str, value: str, site: str) -> str:
    return f"""SELECT found.rowid FROM reviews AS found CROSS JOIN listings AS its ON its.id = found.listing
        WHERE found.{column} = {value} AND its.site = {site} LIMIT {_ENOUGH_ROWS}"""


_SHARING = {
    column: text(f"""
        SELECT listing, other.key, other.id, digest, reviewer, date, rating, altered
        FROM json_each(:values) AS asked, reviews AS other
        WHERE other.rowid IN ({_matching(column, "asked.value", ":site")}) AND listing != :listing
    """).columns(date=reviews.c.date.type)
    for column in ("digest", "reviewer")
}
_UNSETTLE = [
    text(f"""
        UPDATE listings SET judged_with = '' WHERE judged_with != '' AND id IN (
            SELECT other.listing FROM listings AS home, reviews AS own, reviews AS other
            WHERE home.id IN (SELECT value FROM json_each(:listings)) AND own.listing = home.id
            AND (:keys IS NULL OR own.key IN (SELECT value FROM json_each(:keys))) AND {worth_it}
            AND other.rowid IN ({_matching(column, f"own.{column}", "home.site")})
            AND other.listing != own.listing AND other.key != own.key
        )""")
    for column, worth_it in (
        ("digest", f"length(own.text) >= {_CHARACTERS_WORTH_LOOKING_UP}"),
        ("reviewer", 1),
    )
]


def read(connection: Connection, record: Record) -> Elsewhere:
    """Indices follow the order of the record's reviews."""
    own = list(record.reviews.values())
    own_names = {review.key for review in own} | {review.id for review in own}

    def sharing(column: str, values: Collection[str]) -> dict[str, list[Row[Any]]]:
        asked = {
            "values": json.dumps(list(values)),
            "site": record.listing.site,
            "listing": record.listing.id,
        }
        # Variants and storefronts share reviews: with this listing, and with each other.
        separate: dict[str, dict[str, Row[Any]]] = defaultdict(dict)
        for other in sorted(connection.execute(_SHARING[column], asked), key=lambda row: row.listing):
            if other.key not in own_names and other.id not in own_names:
                separate[getattr(other, column)].setdefault(other.key, other)
        return {value: list(by_key.values()) for value, by_key in separate.items()}

    digests = {
        index: record.digests[review.key]
        for index, review in enumerate(own)
        if len(review.text) >= _CHARACTERS_WORTH_LOOKING_UP and not review.altered
    }
    same_text = sharing("digest", set(digests.values()))
    copies = {
        index: Copies(f"ring-{digest[:10]}", others)
        for index, digest in digests.items()
        if (others := sum(_is_copy(own[index], other) for other in same_text.get(digest, ())))
    }
    praised = {
        reviewer: listings
        for reviewer, others in sharing("reviewer", {each.reviewer for each in own if each.reviewer}).items()
        if (listings := {other.listing for other in others if other.rating == 5})
    }
    return Elsewhere(copies, praised)


def unsettle(
    connection: Connection, listing_ids: Collection[str], keys: Collection[str] | None = None
) -> int:
    """Has the listings judged again for which these stored reviews are evidence. Returns how many."""
    if keys is not None and not keys:
        return 0
    asked = {"listings": json.dumps(list(listing_ids)), "keys": keys and json.dumps(list(keys))}
    return sum(connection.execute(statement, asked).rowcount for statement in _UNSETTLE)


def _is_copy(review: Review, other: Row[Any]) -> bool:
    if other.altered or (review.reviewer and review.reviewer == other.reviewer):
        return False
    if review.reviewer and other.reviewer:
        return True
    # Without the site's ids, the same text, date and stars are one review.
    lacks_id = _MADE_UP_ID.fullmatch(review.id or review.key) or _MADE_UP_ID.fullmatch(other.id)
    return not lacks_id or (review.date, review.rating) != (other.date, other.rating)
