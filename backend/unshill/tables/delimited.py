"""CSV, TSV and their relatives."""

import csv
import io
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import TextIO

from unshill.tables import grid
from unshill.tables.columns import Columns
from unshill.tables.grid import Header, Line
from unshill.tables.options import Record

# The first never occurs, so it wins only for a file of one column, whose commas are then part of the text.
_DELIMITERS = "\x1f,;\t|"

# Far above any review, but low enough that a quote left open does not pull the whole file into memory.
csv.field_size_limit(2**22)


def find_dialect(head: str, columns: Columns, delimiter: str | None) -> tuple[str, Header] | None:
    """The delimiter under which a header shows. csv.Sniffer is misled by titles and by prose."""
    found = []
    for candidate in delimiter or _DELIMITERS:
        top = islice(_lines(io.StringIO(head, newline=""), candidate), grid.HEADER_SEARCH_ROWS)
        if header := grid.find_header(top, columns):
            found.append((candidate, header))
    # With no known name at all, the widest reading makes the best error message.
    return max(
        found, key=lambda pair: (pair[1].merit, 0 if pair[1].fields else len(pair[1].cells)), default=None
    )


def read(file: TextIO, delimiter: str, header: Header, columns: Columns) -> Iterator[Record]:
    return grid.records(_lines(file, delimiter), header, columns, delimited=True)


def _lines(file: TextIO, delimiter: str) -> Iterator[Line]:
    """A stray quote swallows the lines after it, so those are kept and read again."""
    again: deque[str] = deque()
    taken: list[str] = []

    def source() -> Iterator[str]:
        while line := again.popleft() if again else file.readline():
            taken.append(line)
            yield line

    while True:
        try:
            for cells in csv.reader(source(), delimiter=delimiter, skipinitialspace=True, strict=True):
                is_empty = taken[0].isspace()
                taken.clear()
                yield [] if is_empty else cells
            return
        except csv.Error:
            first, *swallowed = taken
            taken.clear()
            again.extendleft(reversed(swallowed))
            yield _despite_quotes(first, delimiter)


def _despite_quotes(line: str, delimiter: str) -> Line:
    """Reads a line such as `1,"Great" lamp,5`, as tools that never escape quotes write it."""
    if line.count('"') % 2:
        return ValueError("a quote is opened and never closed")
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        return ValueError(str(error))
