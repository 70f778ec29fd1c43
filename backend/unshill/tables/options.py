"""What the user can say about a file, and what they are told when it cannot be read."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

Format = Literal["csv", "json", "jsonl", "xlsx", "text", "paragraphs"]
DateOrder = Literal["day-first", "month-first"]


class TableError(ValueError):
    """The file as a whole cannot be read. The message is for people."""


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """Whatever is left out is worked out from the file."""

    format: Format | None = None
    encoding: str | None = None
    delimiter: str | None = None
    sheet: str | None = None
    date_order: DateOrder | None = None
    # Field to the name of the column that holds it. An empty name means that no column does.
    columns: Mapping[str, str] = field(default_factory=dict)


AUTOMATIC = ReadOptions()


class Record(NamedTuple):
    """A row as the file has it, numbered as the user's editor or spreadsheet numbers it."""

    number: int
    cells: dict[str, Any]
    error: str | None = None
