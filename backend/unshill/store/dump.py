"""Reads whole tables for export, in short transactions: a long one would hold up erasing."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Table, select, tuple_

from unshill.store.database import Database

_BATCH_ROWS = 1000
_INTERNAL = {"folded_name", "digest", "fingerprint"}


def column_names(table: Table) -> list[str]:
    return [column.name for column in table.c if column.name not in _INTERNAL]


def batches(database: Database, table: Table) -> Iterator[list[dict[str, Any]]]:
    key = list(table.primary_key)
    query = from_start = select(*table.c[tuple(column_names(table))]).order_by(*key).limit(_BATCH_ROWS)
    while True:
        with database.reading() as connection:
            rows = [dict(row) for row in connection.execute(query).mappings()]
        if not rows:
            return
        yield rows
        query = from_start.where(tuple_(*key) > tuple(rows[-1][column.name] for column in key))
