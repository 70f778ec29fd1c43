"""A file's rows, held in a temporary database so that memory does not grow with the file.

Reading everything first also means that a file which cannot be read fails before anything is written,
and that a date's order can be settled by a row further down.
"""

import json
import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, cast

from unshill.core.reviews import Review
from unshill.tables import values
from unshill.tables.columns import Columns
from unshill.tables.formats import read_records
from unshill.tables.options import AUTOMATIC, DateOrder, ReadOptions, Record, TableError

Progress = Callable[[int], None]
_PROGRESS_ROWS = 2000


class Row(NamedTuple):
    """Has either a review or an error."""

    number: int
    cells: dict[str, Any]
    review: Review | None
    error: str | None


class Table:
    def __init__(self, database: sqlite3.Connection, options: ReadOptions) -> None:
        self.database = database
        self.columns = Columns(options.columns)
        self.column_names: list[str] = []
        self.row_count = 0
        self._date_order = options.date_order

    def rows(self) -> Iterator[Row]:
        """In the file's order."""
        return self._select("ORDER BY number")

    def rows_with_item(self) -> Iterator[Row]:
        """Listing by listing."""
        return self._select("WHERE item IS NOT NULL ORDER BY item, number")

    def _select(self, clauses: str) -> Iterator[Row]:
        for number, stored in self.database.execute(f"SELECT number, record FROM records {clauses}"):
            cells, error = json.loads(stored)
            review = None
            try:
                if error is None:
                    review = values.to_review(cells, self.columns.match(tuple(cells)), self._date_order)
            except ValueError as problem:
                error = str(problem)
            yield Row(number, cells, review, error)

    def load(self, records: Iterable[Record], on_progress: Progress | None) -> None:
        self.database.execute("CREATE TABLE records (number INTEGER PRIMARY KEY, item TEXT, record TEXT)")
        self.database.execute("CREATE INDEX listings ON records (item) WHERE item IS NOT NULL")
        names: dict[str, Any] = {}
        # The first example of each kind of date: day first, month first, and either.
        dates: dict[tuple[DateOrder, ...], str] = {}
        for number, cells, error in records:
            names |= cells
            matched = self.columns.match(tuple(cells))
            item, date = (
                values.label(cells[matched[key]]) if key in matched else None for key in ("item", "date")
            )
            if date and not error:
                dates.setdefault(values.date_orders(date), f"{date[:40]!r} in row {number}")
            self.database.execute(
                "INSERT INTO records VALUES (?, ?, ?)",
                (number, item and item.casefold(), json.dumps([cells, error])),
            )
            self.row_count += 1
            if on_progress and self.row_count % _PROGRESS_ROWS == 0:
                on_progress(self.row_count)
        if not self.row_count:
            raise TableError("The file has no reviews in it.")
        self.column_names = list(names)
        if names and "text" not in self.columns.fields_in(names):
            raise self.columns.no_text(names)
        self.columns.check_chosen(self.column_names)
        self._date_order = self._date_order or _settle(dates)


def _settle(examples: dict[tuple[DateOrder, ...], str]) -> DateOrder | None:
    certain = [orders[0] for orders in examples if len(orders) == 1]
    if len(certain) == 1:
        return certain[0]
    if doubtful := examples.get(("day-first", "month-first")):
        raise TableError(
            f"The date {doubtful} could have the day or the month first, and the other rows do not settle it."
            " Say which with --date-order day-first or --date-order month-first."
        )
    return None


@contextmanager
def open_table(
    source: Path | BinaryIO, options: ReadOptions = AUTOMATIC, on_progress: Progress | None = None
) -> Iterator[Table]:
    """Reads a file or a stream. `on_progress` gets the number of rows read so far. Raises TableError."""
    try:
        "a".encode(options.encoding or "utf-8")
    except (LookupError, ValueError):
        raise TableError(f"{options.encoding!r} is not a known encoding. Try utf-8 or cp1252.") from None
    # With no name, SQLite uses a private file that is removed even if the process is killed.
    with closing(sqlite3.connect("")) as database:
        table = Table(database, options)
        try:
            with _seekable(source) as file:
                name = source.name if isinstance(source, Path) else ""
                table.load(read_records(file, name, table.columns, options), on_progress)
            yield table
        except sqlite3.OperationalError as error:
            raise TableError(f"The temporary folder cannot hold the rows: {error}.") from error


@contextmanager
def _seekable(source: Path | BinaryIO) -> Iterator[BinaryIO]:
    with ExitStack() as stack:
        try:
            file = stack.enter_context(source.open("rb")) if isinstance(source, Path) else source
            if file is source or not file.seekable():
                copy = stack.enter_context(tempfile.TemporaryFile())
                shutil.copyfileobj(file, copy)
                copy.seek(0)
                file = cast(BinaryIO, copy)
            yield file
        except OSError as error:
            raise TableError(f"The file cannot be read: {error.strerror or error}.") from error
