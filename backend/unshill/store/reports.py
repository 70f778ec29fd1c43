"""What the admin page shows of the history. None of it reads the reviews table."""

import datetime
import math
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, func, literal_column, select

from unshill.core.reviews import FLAGGED
from unshill.store.folding import fold
from unshill.store.schema import corrections, daily_counts, listings

Order = Literal["visited", "name", "seen", "flagged"]
_ORDER_COLUMNS = {
    "visited": listings.c.visited_at,
    "name": listings.c.folded_name,
    "seen": listings.c.seen,
    "flagged": listings.c.fake_ratio,
}
_SHOWN = ("id", "site", "name", "visited_at", "seen", "judged", "flagged", "fake_ratio", "grade")
_ROWID: ColumnElement[int] = literal_column("listings.rowid")


def _sum(condition: ColumnElement[bool]) -> ColumnElement[int]:
    return func.coalesce(func.sum(daily_counts.c.reviews).filter(condition), 0)


_COUNTS = (
    _sum(daily_counts.c.reviews > 0).label("seen"),
    _sum(daily_counts.c.verdict != "not_judged").label("judged"),
    _sum(daily_counts.c.verdict.in_(FLAGGED)).label("flagged"),
)


def totals(connection: Connection) -> dict[str, int]:
    return {
        **connection.execute(select(*_COUNTS)).mappings().one(),
        "listings": connection.execute(select(func.count()).select_from(listings)).scalar_one(),
        "corrections": connection.execute(select(func.count()).select_from(corrections)).scalar_one(),
    }


def days(connection: Connection, since: datetime.date) -> list[dict[str, Any]]:
    day = daily_counts.c.day
    rows = connection.execute(select(day, *_COUNTS).where(day >= since).group_by(day).order_by(day))
    return [{**row, "day": row["day"].isoformat()} for row in rows.mappings()]


def find_listings(
    connection: Connection, search: str, order: Order, descending: bool, offset: int, limit: int
) -> list[dict[str, Any]]:
    """Those whose name or id contains every word of `search`."""
    # Each index ends in the rowid, so ties cost no sorting and keep their order from page to page.
    keys = (key.desc() if descending else key for key in (_ORDER_COLUMNS[order], _ROWID))
    query = select(*listings.c[_SHOWN]).where(*_has_words(search)).order_by(*keys).offset(offset).limit(limit)
    return [dict(row) for row in connection.execute(query).mappings()]


def count_pages(connection: Connection, search: str, size: int) -> int:
    """At least one."""
    found = connection.execute(
        select(func.count()).select_from(listings).where(*_has_words(search))
    ).scalar_one()
    return max(math.ceil(found / size), 1)


def _has_words(search: str) -> list[ColumnElement[bool]]:
    return [func.instr(listings.c.folded_name, word) > 0 for word in fold(search).split()]
