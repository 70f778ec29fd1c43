"""Rows of cells under a header, whether they come from a CSV file or a worksheet."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from unshill.tables.columns import Columns
from unshill.tables.options import Record, TableError

# Titles and export details may stand above the header.
HEADER_SEARCH_ROWS = 50

# The cells of a row, or what is wrong with it.
Line = Sequence[Any] | ValueError


class Header(NamedTuple):
    position: int
    cells: Sequence[Any]
    fields: set[str]

    @property
    def merit(self) -> tuple[int, bool]:
        return len(self.fields), "text" in self.fields


def _is_blank(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def find_header(top: Iterable[Line], columns: Columns) -> Header | None:
    """The first of the rows that name the most fields. None if all are empty."""
    candidates = (
        Header(position, line, columns.fields_in(line))
        for position, line in enumerate(top)
        if not isinstance(line, ValueError) and not all(map(_is_blank, line))
    )
    return max(candidates, key=lambda header: header.merit, default=None)


def _names(header: Header, columns: Columns) -> list[str]:
    """One distinct name per column; empty where the header has none."""
    names: list[str] = []
    for position, cell in enumerate(header.cells, 1):
        name = "" if cell is None else str(cell).strip()
        if name and name in names:
            if "text" in columns.fields_in([name]):
                raise TableError(
                    f"Two columns are named {name!r}. Rename the one that is not the review text."
                )
            name = f"{name} (column {position})"
        names.append(name)
    return names


def _is_data(line: Sequence[Any], header: Header) -> bool:
    if len(header.cells) == 1:
        # With one column, a line of just "" is how an empty text is written.
        return line == [""] or not all(map(_is_blank, line))
    # Files that were joined together repeat their header.
    return line != header.cells and not all(map(_is_blank, line))


def records(lines: Iterable[Line], header: Header, columns: Columns, *, delimited: bool) -> Iterator[Record]:
    if "text" not in header.fields:
        raise columns.no_text(header.cells)
    names = _names(header, columns)
    text_position = names.index(columns.match(tuple(names))["text"])
    for number, line in enumerate(lines, 1):
        if number <= header.position + 1:
            continue
        if isinstance(line, ValueError):
            yield Record(number, {}, str(line))
        elif _is_data(line, header):
            cells = {
                name or f"column {position}": cell
                for position, (name, cell) in enumerate(zip_longest(names, line), 1)
                if name or not _is_blank(cell)
            }
            error = None
            if delimited and len(line) <= text_position:
                error = f"it ends before the {names[text_position]!r} column"
            elif delimited and not all(map(_is_blank, line[len(names) :])):
                error = (
                    f"it has {len(line)} cells where the header has {len(names)};"
                    " put quotes around text that contains the separator"
                )
            yield Record(number, cells, error)
