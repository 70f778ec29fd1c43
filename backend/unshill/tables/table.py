"""A file's rows, which wait on the disk so that memory hardly grows with the file.

Reading everything first also means that a file which cannot be read fails before anything is written,
and that a date's order can be settled by a row further down.
"""

import shutil
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, cast

from unshill.core.reviews import Review
from unshill.tables import values
from unshill.tables.account import Account
from unshill.tables.columns import choose_columns
from unshill.tables.fields import Fields
from unshill.tables.formats import read_records
from unshill.tables.nested import flattened
from unshill.tables.options import AUTOMATIC, ReadOptions, Record, TableError
from unshill.tables.spool import Spool
from unshill.tables.wide import a_review_a_row

Progress = Callable[[int], None]
_PROGRESS_ROWS = 2000
_SAMPLED_CELLS = 200
_MOST_COLUMNS = 16_384
# A file within these stays ready in memory, which spares it all further reading.
_READY_ROWS, _READY_BYTES = 60_000, 32 * 2**20


class Row(NamedTuple):
    """Has either a review or an error."""

    number: int
    cells: dict[str, Any]
    review: Review | None
    error: str | None


class Table:
    def __init__(self, file: BinaryIO, spool: Spool, account: Account) -> None:
        self.file, self.account = file, account
        self.column_names: list[str] = []
        self._spool = spool
        self._ready: list[Row] = []
        self._read_so_far = 0

    @property
    def row_count(self) -> int:
        return self.account.rows

    def rows(self) -> Iterator[Row]:
        """In the file's order."""
        return map(self.row, range(self.row_count))

    def row(self, index: int) -> Row:
        return self._ready[index] if self._ready else self._row(index, *self._spool[index])

    def review(self, index: int) -> Review | None:
        return self.row(index).review

    def read_through(self, on_progress: Progress | None = None) -> None:
        """Completes the account's count of unreadable cells, which otherwise grows as the rows are read."""
        while self._read_so_far < self.row_count:
            if on_progress and self._read_so_far % _PROGRESS_ROWS == 0:
                on_progress(self._read_so_far)
            self.row(self._read_so_far)

    def _row(self, index: int, number: int, cells: dict[str, Any], error: str | None) -> Row:
        review, is_first_time = None, index == self._read_so_far
        try:
            if error is None:
                review = self.fields.review(number, cells, is_first_time=is_first_time)
        except ValueError as problem:
            error = str(problem)
        if is_first_time:
            self._read_so_far += 1
            if self._read_so_far == self.row_count:
                self.fields.finish()
        return Row(number, cells, review, error)

    def load(self, name: str, options: ReadOptions, on_progress: Progress | None) -> None:
        account, samples, ready = self.account, _Samples(), list[Record]()
        for record in a_review_a_row(read_records(self.file, name, options, account), options, account):
            self._spool.append(tuple(record))
            samples.add(record.cells, account.rows)
            if account.rows < _READY_ROWS and self._spool.size < _READY_BYTES:
                ready.append(record)
            else:
                ready.clear()
            account.rows += 1
            if on_progress and account.rows % _PROGRESS_ROWS == 0:
                on_progress(account.rows)
        if not account.rows:
            raise TableError("The file has no reviews in it.")
        if not samples.cells:
            raise TableError(f"No row can be read. In the first, {self._spool[0][2] or 'there is nothing'}.")
        self.column_names = list(samples.names)
        account.examples = {name: cells[0][:200] if cells else "" for name, cells in samples.cells.items()}
        account.columns = choose_columns(samples.cells, options.columns, samples.filled())
        has_objects = not samples.names.keys() >= set(account.columns.values())
        self.fields = Fields(account, options, name, has_objects=has_objects)
        self.fields.settle(lambda: ready or self._spool)
        self._ready = [self._row(index, *record) for index, record in enumerate(ready)]


class _Samples:
    """The first known values of each column."""

    def __init__(self) -> None:
        self.names: dict[str, None] = {}
        self.cells: dict[str, list[str]] = {}
        self._rows = 0
        self._known: Counter[str] = Counter()

    def add(self, cells: dict[str, Any], index: int) -> None:
        is_new = not self.names.keys() >= cells.keys()
        if is_new:
            self.names |= dict.fromkeys(cells)
        # Further down, a row now and then is enough to find the values of a column that starts empty.
        if is_new or index < _SAMPLED_CELLS or index % 97 == 0:
            self._rows += 1
            for name, cell in flattened(cells).items():
                known = self.cells.setdefault(name, [])
                if not isinstance(cell, list) and (text := values.label(cell)) is not None:
                    self._known[name] += 1
                    if len(known) < _SAMPLED_CELLS:
                        known.append(text)
            if len(self.cells) > _MOST_COLUMNS:
                raise TableError(f"The file has more than the limit of {_MOST_COLUMNS:,} columns.")

    def filled(self) -> dict[str, float]:
        return {name: self._known[name] / self._rows for name in self.cells}


@contextmanager
def open_table(
    source: Path | BinaryIO,
    options: ReadOptions = AUTOMATIC,
    on_progress: Progress | None = None,
    *,
    name: str = "",
    account: Account | None = None,
) -> Iterator[Table]:
    """Reads a file or a stream. `on_progress` gets the number of rows read so far. Raises TableError.

    The ending of a stream's `name` helps to tell its format. An `account` is filled as far as reading gets.
    """
    try:
        "a".encode(options.encoding or "utf-8")
    except (LookupError, ValueError):
        raise TableError(f"{options.encoding!r} is not a known encoding.", "encoding") from None
    with ExitStack() as stack:
        try:
            table = Table(
                _seekable(source, stack), stack.enter_context(closing(Spool())), account or Account()
            )
            table.load(source.name if isinstance(source, Path) else name, options, on_progress)
        except OSError as error:
            problem = f"The file cannot be read, or the temporary folder is full: {error.strerror or error}."
            raise TableError(problem) from error
        yield table


def _seekable(source: Path | BinaryIO, stack: ExitStack) -> BinaryIO:
    file = stack.enter_context(source.open("rb")) if isinstance(source, Path) else source
    if getattr(file, "seekable", bool)() and file.tell() == 0:
        return file
    copy = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    shutil.copyfileobj(file, copy)
    copy.seek(0)
    return cast(BinaryIO, copy)
