"""The listings and reviews seen."""

import dataclasses
import datetime
import json
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, Table, literal_column, select, text
from sqlalchemy.dialects.sqlite import Insert, insert

from unshill.core.reviews import Verdict
from unshill.judging.summary import Summary
from unshill.store.schema import among, listings, reviews
from unshill_scraper import Listing, Review

_LISTING_FIELDS = [field.name for field in dataclasses.fields(Listing)]
_REVIEW_FIELDS = [name for name in Review.model_fields if name in reviews.c]
_MADE_UP_ID = re.compile("[0-9a-f]{24}")  # the scraper's hash, where the page shows no id
# A few for each text settle it, and a stock phrase may be stored thousands of times.
_SAME_TEXT_ELSEWHERE = text("""
    SELECT digest, other.key, other.id, date, rating FROM json_each(:digests) AS asked, reviews AS other
    WHERE other.rowid IN
        (SELECT rowid FROM reviews WHERE digest = asked.value AND listing != :listing LIMIT 100)
""").columns(date=reviews.c.date.type)


@dataclass(frozen=True, slots=True)
class Record:
    """All that is known of one listing. Reviews are by key, in the order in which they were first seen."""

    listing: Listing
    visited_at: int = 0
    judged_with: str = ""
    reviews: dict[str, Review] = field(default_factory=dict)
    verdicts: dict[str, Verdict] = field(default_factory=dict)


def read(connection: Connection, listing_id: str) -> Record | None:
    row = connection.execute(select(listings).where(listings.c.id == listing_id)).mappings().first()
    if row is None:
        return None
    facts = {name: row[name] for name in _LISTING_FIELDS}
    if facts["star_shares"]:  # JSON has made its keys strings
        facts["star_shares"] = {int(stars): share for stars, share in facts["star_shares"].items()}
    record = Record(Listing(**facts), row["visited_at"], row["judged_with"])
    query = select(reviews.c.verdict, *(reviews.c[name] for name in _REVIEW_FIELDS))
    for verdict, *fields in connection.execute(
        query.where(reviews.c.listing == listing_id).order_by(literal_column("rowid"))
    ):
        review = Review(**dict(zip(_REVIEW_FIELDS, fields, strict=True)))
        record.reviews[review.key], record.verdicts[review.key] = review, verdict
    return record


def write(
    connection: Connection, record: Record, before: Record, digests: Mapping[str, str], summary: Summary
) -> None:
    """Writes the listing, and those of its reviews that differ from `before`."""
    connection.execute(
        _LISTING_UPSERT,
        dataclasses.asdict(record.listing)
        | {
            "folded_name": f"{record.listing.name or ''} {record.listing.id}".lstrip().casefold(),
            "visited_at": record.visited_at,
            "seen": summary.seen,
            "judged": summary.judged,
            "flagged": summary.likely_fake + summary.suspicious,
            "fake_ratio": summary.fake_ratio,
            "grade": summary.grade,
            "judged_with": record.judged_with,
        },
    )
    common = {"listing": record.listing.id, "first_seen": datetime.date.today()}
    changed: list[dict[str, Any]] = [
        {name: getattr(review, name) for name in _REVIEW_FIELDS}
        | common
        | {"digest": digests[key], "verdict": record.verdicts[key]}
        for key, review in record.reviews.items()
        if (review, record.verdicts[key]) != (before.reviews.get(key), before.verdicts.get(key))
    ]
    if changed:
        connection.execute(_REVIEW_UPSERT, changed)


def seen_elsewhere(connection: Connection, record: Record, digests: Mapping[str, str]) -> set[str]:
    """Of the keys in `digests`, those whose text another review has on another listing."""
    own = record.reviews.values()
    own_names = {review.key for review in own} | {review.id for review in own}
    keys_by_digest: dict[str, list[str]] = {}
    for key, digest in digests.items():
        keys_by_digest.setdefault(digest, []).append(key)
    copied = set()
    asked = {"digests": json.dumps(list(keys_by_digest)), "listing": record.listing.id}
    for other in connection.execute(_SAME_TEXT_ELSEWHERE, asked):
        # Variants and storefronts share reviews.
        if other.key in own_names or other.id in own_names:
            continue
        for key in keys_by_digest[other.digest]:
            review = record.reviews[key]
            # Without the site's ids, the same text, date and stars are one review, not a copy.
            lacks_id = _MADE_UP_ID.fullmatch(review.id or key) or _MADE_UP_ID.fullmatch(other.id)
            if not lacks_id or (review.date, review.rating) != (other.date, other.rating):
                copied.add(key)
    return copied


def holders(connection: Connection, key: str) -> dict[str, str]:
    """A review's text, by the listings that show it."""
    rows = connection.execute(select(reviews.c.listing, reviews.c.text).where(reviews.c.key == key))
    return {row.listing: row.text for row in rows}


def grades(connection: Connection, listing_ids: Collection[str]) -> dict[str, dict[str, Any]]:
    rows = connection.execute(
        select(*listings.c["id", "grade", "judged", "flagged"]).where(among(listings.c.id, listing_ids))
    )
    return {row.id: {"grade": row.grade, "judged": row.judged, "flagged": row.flagged} for row in rows}


def outdated(connection: Connection, judged_with: str, recent: int) -> list[str]:
    """Of the listings visited last, those judged with another model or sensitivity."""
    query = select(listings.c.id, listings.c.judged_with).order_by(listings.c.visited_at.desc()).limit(recent)
    return [row.id for row in connection.execute(query) if row.judged_with != judged_with]


def _upsert(table: Table, keep: Collection[str] = ()) -> Insert:
    statement = insert(table)
    renewed = [column.name for column in table.c if not column.primary_key and column.name not in keep]
    return statement.on_conflict_do_update(
        index_elements=list(table.primary_key), set_={name: statement.excluded[name] for name in renewed}
    )


_LISTING_UPSERT = _upsert(listings)
_REVIEW_UPSERT = _upsert(reviews, keep=["first_seen"])
