"""CSV, TSV and their relatives."""

import csv
import io
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TextIO

from unshill.tables import grid
from unshill.tables.account import Account
from unshill.tables.grid import Header, Line
from unshill.tables.lines import lines
from unshill.tables.options import Record

# It never occurs, so it wins only for a file of one column, whose commas are then part of the text.
_NO_DELIMITER = "\x1f"
_DELIMITERS = f"{_NO_DELIMITER},;\t|"
_REGULAR = 0.8
CUT_OFF = "the file is cut off in the middle of this row"

# Far above any review, but low enough that a quote left open does not pull the whole file into memory.
csv.field_size_limit(2**22)


def find_dialect(head: str, chosen: Iterable[str], delimiter: str | None) -> tuple[str, Header] | None:
    """The delimiter under which a table shows. csv.Sniffer is misled by titles and by prose."""
    found = []
    for candidate in delimiter or _DELIMITERS:
        top = islice(_rows(io.StringIO(head, newline=""), candidate), grid.HEADER_SEARCH_ROWS)
        if header := grid.find_header(top, chosen):
            found.append((candidate, header))
    return max(found, key=lambda pair: _merit(pair[1], pair[0], head), default=None)


def _merit(header: Header, delimiter: str, head: str) -> tuple[int, int]:
    # In prose, a space follows the mark.
    is_table = header.regularity >= _REGULAR and f"{delimiter} " not in head.partition("\n")[0].split('"')[0]
    width = len(header.cells) if is_table or len(header.fields) > 1 else 1
    return len(header.fields), width


def read(file: TextIO, delimiter: str, header: Header, account: Account) -> Iterator[Record]:
    account.delimiter = delimiter if len(header.cells) > 1 else None
    return grid.records(_rows(file, delimiter, len(header.cells)), header, account)


def _rows(file: TextIO, delimiter: str, width: int = 0) -> Iterator[Line]:
    """A stray quote swallows the lines after it, so those are kept and read again."""
    again: deque[str] = deque()
    taken: list[str] = []
    unread = lines(file)

    def source() -> Iterator[str]:
        while line := again.popleft() if again else next(unread, ""):
            taken.append(line)
            yield line

    while True:
        try:
            for cells in csv.reader(source(), delimiter=delimiter, skipinitialspace=True, strict=True):
                if len(taken) > 1 and _are_rows(taken, delimiter, len(cells)):
                    yield from (_as_it_stands(line, delimiter) for line in taken if not line.isspace())
                elif len(cells) < width and taken[-1][-1] not in "\r\n" and not taken[0].isspace():
                    yield ValueError(CUT_OFF)
                else:
                    yield [] if taken[0].isspace() else cells
                taken.clear()
            return
        except csv.Error:
            first, *swallowed = taken
            taken.clear()
            again.extendleft(reversed(swallowed))
            yield _despite_quotes(first, delimiter, width)


def _as_it_stands(line: str, delimiter: str) -> list[str]:
    return line.rstrip("\r\n").split(delimiter)


def _are_rows(joined: list[str], delimiter: str, width: int) -> bool:
    """Whether two stray quotes, as in `"Best ever` and `18"`, have joined lines that are each a whole row."""
    shapes = {
        tuple(cell.replace(".", "").isdigit() for cell in _as_it_stands(line, delimiter))
        for line in joined
        if not line.isspace()
    }
    if width < 2 or any(len(shape) != width for shape in shapes):
        return False
    # Prose has commas by chance, but not numbers between the same ones.
    return delimiter == "\t" or (len(shapes) == 1 and any(*shapes))


def _despite_quotes(line: str, delimiter: str, width: int) -> Line:
    """Reads a line such as `1,"Great" lamp,5`, as tools that never escape quotes write it."""
    is_open, is_last = line.count('"') % 2, line[-1] not in "\r\n"
    if is_open and is_last:
        return ValueError(CUT_OFF)
    if len(cells := _as_it_stands(line, delimiter)) == width:
        return cells
    if is_open:
        return ValueError("a quote is opened and never closed, or the file is cut off")
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        return ValueError(str(error))
