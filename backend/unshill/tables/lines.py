"""A text file's lines, none of which may fill the memory."""

from collections.abc import Iterator
from typing import TextIO

from unshill.tables.options import TableError

LONGEST_ROW = 64 * 2**20


def too_long(what: str) -> TableError:
    return TableError(f"{what} is larger than the limit of {LONGEST_ROW // 2**20} MB.")


def lines(file: TextIO) -> Iterator[str]:
    while line := file.readline(LONGEST_ROW):
        if len(line) == LONGEST_ROW:
            raise too_long("One line of the file")
        yield line
