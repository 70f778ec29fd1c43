"""What the admin page shows of the history. None of it reads the reviews table."""

import datetime
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, Select, and_, func, literal_column, select

from unshill.core.reviews import FLAGGED
from unshill.store import name_search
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
_COMMON = 40  # a word is common if one name in so many has it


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

    def in_order(column: ColumnElement[Any], *shown: ColumnElement[Any]) -> Select[Any]:
        # Each index ends in the rowid, so ties cost no sorting and keep their order from page to page.
        keys = (key.desc() if descending else key for key in (column, _ROWID))
        return select(*shown).select_from(listings).order_by(*keys)

    def page(query: Select[Any]) -> list[dict[str, Any]]:
        return [dict(row) for row in connection.execute(query.offset(offset).limit(limit)).mappings()]

    column, shown = _ORDER_COLUMNS[order], listings.c[_SHOWN]
    words = search.casefold().replace("\0", " ").split()
    if not words:
        return page(in_order(column, *shown))
    # A common word fills the page from the first rows, where the name index would give thousands to sort.
    first_rows = in_order(column, *shown, listings.c.folded_name).limit((offset + limit) * _COMMON).subquery()
    found = page(select(*first_rows.c[_SHOWN]).where(_contains(first_rows.c.folded_name, words)))
    if len(found) == limit:
        return found
    # "+" shuns the column's index, through which every listing would be read.
    return page(
        in_order(literal_column(f"+{column.name}"), *shown).where(
            _ROWID.in_(name_search.candidates(connection, words)), _contains(listings.c.folded_name, words)
        )
    )


def _contains(name: ColumnElement[str], words: list[str]) -> ColumnElement[bool]:
    return and_(*(func.instr(name, word) > 0 for word in words))
