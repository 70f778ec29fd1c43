"""What the admin page shows of the history. None of it reads the reviews table."""

import datetime
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, func, literal_column, select

from unshill.reviews import FLAGGED
from unshill.store.schema import corrections, daily_counts, listings

Order = Literal["visited", "name", "seen", "flagged"]
_ORDER_COLUMNS = {
    "visited": listings.c.visited_at,
    "name": listings.c.folded_name,
    "seen": listings.c.seen,
    "flagged": listings.c.fake_ratio,
}
_SHOWN = ("id", "site", "name", "visited_at", "seen", "judged", "flagged", "fake_ratio", "grade")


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
    query = select(*listings.c[_SHOWN])
    for word in search.casefold().split():
        query = query.where(func.instr(listings.c.folded_name, word) > 0)
    # A search reads every row, which is several times quicker in the table's own order. "+" shuns the index.
    column = literal_column(f"+{_ORDER_COLUMNS[order].name}") if search else _ORDER_COLUMNS[order]
    # Each index ends in the rowid, so ties cost no sorting and keep their order from page to page.
    keys: list[ColumnElement[Any]] = [column, literal_column("rowid")]
    query = query.order_by(*(key.desc() if descending else key for key in keys))
    return [dict(row) for row in connection.execute(query.offset(offset).limit(limit)).mappings()]
