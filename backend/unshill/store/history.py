"""The listings and reviews seen."""

import dataclasses
import datetime
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, delete, func, literal_column, or_, select, update
from sqlalchemy.dialects.sqlite import Insert, insert

from unshill.core.reviews import Verdict
from unshill.judging.summary import Summary
from unshill.store.folding import fold
from unshill.store.schema import among, listings, reviews
from unshill_scraper import Listing, Review

_LISTING_FIELDS = [field.name for field in dataclasses.fields(Listing)]
_REVIEW_FIELDS = [name for name in Review.model_fields if name in reviews.c]


@dataclass(frozen=True, slots=True)
class Record:
    """All that is known of one listing. Reviews are by key, in the order in which they were first seen."""

    listing: Listing
    visited_at: int = 0
    judged_with: str = ""
    reviews: dict[str, Review] = field(default_factory=dict)
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    digests: dict[str, str] = field(default_factory=dict)


def read(connection: Connection, listing_id: str) -> Record | None:
    row = connection.execute(select(listings).where(listings.c.id == listing_id)).mappings().first()
    if row is None:
        return None
    facts = {name: row[name] for name in _LISTING_FIELDS}
    if facts["star_shares"]:  # JSON has made its keys strings
        facts["star_shares"] = {int(stars): share for stars, share in facts["star_shares"].items()}
    record = Record(Listing(**facts), row["visited_at"], row["judged_with"])
    query = select(reviews.c.verdict, reviews.c.digest, *(reviews.c[name] for name in _REVIEW_FIELDS))
    for verdict, digest, *fields in connection.execute(
        query.where(reviews.c.listing == listing_id).order_by(literal_column("rowid"))
    ):
        review = Review(**dict(zip(_REVIEW_FIELDS, fields, strict=True)))
        record.reviews[review.key], record.verdicts[review.key] = review, verdict
        record.digests[review.key] = digest
    return record


def write(connection: Connection, record: Record, before: Record, summary: Summary) -> None:
    """Writes the listing, and those of its reviews that differ from `before`."""
    connection.execute(
        _LISTING_UPSERT,
        dataclasses.asdict(record.listing)
        | {
            "folded_name": fold(f"{record.listing.name or ''} {record.listing.id}"),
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
        | {"digest": record.digests[key], "verdict": record.verdicts[key]}
        for key, review in record.reviews.items()
        if (review, record.verdicts[key], record.digests[key])
        != (before.reviews.get(key), before.verdicts.get(key), before.digests.get(key))
    ]
    if changed:
        connection.execute(_REVIEW_UPSERT, changed)
    if renamed := before.reviews.keys() - record.reviews.keys():
        own = reviews.c.listing == record.listing.id
        connection.execute(delete(reviews).where(own, among(reviews.c.key, renamed)))


def unsettle(connection: Connection, listing_ids: Collection[str]) -> None:
    """Has them judged again."""
    connection.execute(update(listings).where(among(listings.c.id, listing_ids)).values(judged_with=""))


def site_of(connection: Connection, listing_id: str) -> str | None:
    site: str | None = connection.scalar(select(listings.c.site).where(listings.c.id == listing_id))
    return site


def names(connection: Connection, listing_ids: Collection[str]) -> dict[str, str | None]:
    rows = connection.execute(select(*listings.c["id", "name"]).where(among(listings.c.id, listing_ids)))
    return {row.id: row.name for row in rows}


def holders(connection: Connection, site: str, key: str) -> dict[str, Review]:
    """A review's text, by the listings that show it."""
    query = select(*reviews.c["listing", "text", "altered"]).join(listings)
    rows = connection.execute(query.where(reviews.c.key == key, listings.c.site == site))
    return {row.listing: Review(key=key, text=row.text, altered=row.altered) for row in rows}


def grades(connection: Connection, listing_ids: Collection[str]) -> dict[str, dict[str, Any]]:
    rows = connection.execute(
        select(*listings.c["id", "grade", "judged", "flagged"]).where(among(listings.c.id, listing_ids))
    )
    return {row.id: {"grade": row.grade, "judged": row.judged, "flagged": row.flagged} for row in rows}


def outdated(connection: Connection, judged_with: str, ids: Collection[str] | None = None) -> list[str]:
    """Those judged in another way, or on other evidence. The latest visited come first."""
    chosen = [] if ids is None else [among(listings.c.id, ids)]
    rows = connection.execute(
        select(*listings.c["visited_at", "id"]).where(_other_than(judged_with), *chosen)
    )
    return [listing_id for _, listing_id in sorted(map(tuple, rows), reverse=True)]


def count_outdated(connection: Connection, judged_with: str) -> int:
    return connection.execute(select(func.count()).where(_other_than(judged_with))).scalar_one()


def _other_than(judged_with: str) -> ColumnElement[bool]:
    return or_(listings.c.judged_with < judged_with, listings.c.judged_with > judged_with)  # != uses no index


def _upsert(table: Table, keep: Collection[str] = ()) -> Insert:
    statement = insert(table)
    renewed = [column.name for column in table.c if not column.primary_key and column.name not in keep]
    return statement.on_conflict_do_update(
        index_elements=list(table.primary_key), set_={name: statement.excluded[name] for name in renewed}
    )


_LISTING_UPSERT = _upsert(listings)
_REVIEW_UPSERT = _upsert(reviews, keep=["first_seen"])
