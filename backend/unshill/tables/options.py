"""What the user can say about a file, and what they are told when it cannot be read."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

Format = Literal["csv", "json", "jsonl", "xlsx", "text", "paragraphs"]
DateOrder = Literal["day-first", "month-first", "year-first"]
Option = Literal["column_text", "date_order", "sheet", "encoding", "page"]

USABLE = "Use CSV, TSV, JSON, a workbook or plain text."
NOT_TEXT = f"This is not a kind of file that can be read. {USABLE}"
_ON_THE_COMMAND_LINE: dict[Option, str] = {
    "column_text": "Name it with --column text=NAME. If each line is a review, use --format text.",
    "date_order": "Say which with --date-order day-first, month-first or year-first.",
    "sheet": "Choose one with --sheet NAME.",
    "encoding": "The usual values for --encoding are cp1252, cp1250, cp1251, mac-roman, cp932 and utf-8.",
    "page": "If it is a saved page with reviews, read it with `unshill scan`.",
}


class TableError(ValueError):
    """The file as a whole cannot be read.

    `problem` is for people, `option` is what would settle it, and `likely` is that option's likeliest value.
    """

    def __init__(self, problem: str, option: Option | None = None, likely: str | None = None) -> None:
        advice = _ON_THE_COMMAND_LINE[option] if option else None
        if likely:
            advice = f"If that is right, add --{option} {likely}. {advice}"
        super().__init__(f"{problem} {advice}" if advice else problem)
        self.problem, self.option, self.likely = problem, option, likely


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """Whatever is left out is worked out from the file."""

    format: Format | None = None
    encoding: str | None = None
    delimiter: str | None = None
    sheet: str | None = None
    date_order: DateOrder | None = None
    rating_scale: int | None = None
    one_item: bool = False
    # Field to the name of the column that holds it. An empty name means that no column does.
    columns: Mapping[str, str] = field(default_factory=dict)


AUTOMATIC = ReadOptions()


class Record(NamedTuple):
    """A row as the file has it, numbered as the user's editor or spreadsheet numbers it."""

    number: int
    cells: dict[str, Any]
    error: str | None = None
