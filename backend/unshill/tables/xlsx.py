"""Writes a result as a workbook, in which text stays text."""

import datetime
import re
import warnings
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from functools import cache
from itertools import islice
from typing import Any, BinaryIO

import xlsxwriter
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum
from xlsxwriter.exceptions import XlsxWriterException

from unshill.tables.account import Account
from unshill.tables.formulas import as_text
from unshill.tables.options import TableError

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_TEXT = 2**20, 2**14, 2**15 - 1
_EXACT_DIGITS = 15
_ROWS_FOR_FORMATS = 200
_TIME_FORMATS: dict[type, str] = {
    datetime.date: "yyyy-mm-dd",
    datetime.datetime: "yyyy-mm-dd hh:mm:ss",
    datetime.time: "hh:mm:ss",
    datetime.timedelta: "[h]:mm:ss",
}
# By sheet, and then by row and column from 0.
_Formats = dict[str, dict[tuple[int, int], str]]


def write(
    header: Sequence[str],
    rows: Iterable[list[object]],
    file: BinaryIO,
    account: Account,
    source: BinaryIO | None,
) -> None:
    """A `source` that is a workbook keeps its other sheets, and the titles above its header."""
    if account.rows + account.header_row >= _MOST_ROWS or len(header) > _MOST_COLUMNS:
        raise TableError(
            f"A worksheet holds {_MOST_ROWS:,} rows and {_MOST_COLUMNS:,} columns. Write CSV instead."
        )
    book = _Book(file, account)
    if source and account.format == "xlsx":
        sheet, top, formats = _copy(source, book, account)
    else:
        sheet, top, formats = book.add_worksheet(), 0, {}
    sheet.activate()
    sheet.freeze_panes(top + 1, 0)
    bold = book.add_format({"bold": True})
    for column, name in enumerate(header):
        sheet.write_string(top, column, _text(name), bold)
        sheet.set_column(
            column, column, 60 if name in (account.columns.get("text"), "reasons", "finding") else 16
        )
    for number, row in enumerate(rows, top + 1):
        for column, (name, cell) in enumerate(zip(header, row, strict=True)):
            moment = name in account.dated_columns and _moment(cell)
            book.put(sheet, number, column, moment or cell, formats.get(name))
    book.close()


class _Book(xlsxwriter.Workbook):  # type: ignore[misc]
    def __init__(self, file: BinaryIO, account: Account) -> None:
        # In memory, or the library would put the texts into named temporary files.
        super().__init__(file, {"in_memory": True, "nan_inf_to_errors": True, "use_zip64": True})
        self._style = cache(lambda pattern: self.add_format({"num_format": pattern}) if pattern else None)
        self._note = account.note

    def put(self, sheet: Any, row: int, column: int, cell: object, pattern: str | None) -> None:
        if isinstance(cell, bool):
            sheet.write_boolean(row, column, cell)
        elif isinstance(cell, float) or (isinstance(cell, int) and abs(cell) < 10**_EXACT_DIGITS):
            sheet.write_number(row, column, cell, self._style(pattern))
        elif usual := _TIME_FORMATS.get(type(cell)):
            sheet.write_datetime(row, column, cell, self._style(pattern or usual))
        elif text := _text(cell):
            if len(text) > _LONGEST_TEXT:
                self._note(f"A workbook's cell holds {_LONGEST_TEXT:,} characters, so longer ones are cut.")
            sheet.write_string(row, column, text[:_LONGEST_TEXT])


def _copy(source: BinaryIO, book: _Book, account: Account) -> tuple[Any, int, dict[str, str]]:
    """All but the reviews, as values. Returns their sheet, their header's row and their columns' formats."""
    formats, top = _number_formats(source, account), max(account.header_row - 1, 0)
    source.seek(0)
    with CalamineWorkbook.from_filelike(source) as original:
        for position, about in enumerate(original.sheets_metadata, 1):
            if about.typ != SheetTypeEnum.WorkSheet:
                continue  # a chart has no cells
            try:
                sheet = book.add_worksheet(about.name)
            except XlsxWriterException:  # OpenDocument allows names that Excel does not
                sheet = book.add_worksheet(f"{position} {re.sub(r'[^A-Za-z0-9]', ' ', about.name)[:24]}")
            cells = original.get_sheet_by_name(about.name, load_merged_cells=False)
            lines = cells.iter_rows(empty_as_none=True) if cells.height else iter(())
            left = (cells.start or (0, 0))[1]
            own = formats.get(about.name, {})
            for row, line in enumerate(islice(lines, top if about.name == account.sheet else None)):
                for column, cell in enumerate(line, left):
                    book.put(sheet, row, column, cell, own.get((row, column)))
            if about.name == account.sheet:
                headings = {at: str(name).strip() for at, name in enumerate(next(lines), left)}
                below = {headings.get(at, ""): form for (row, at), form in reversed(own.items()) if row > top}
                found = sheet, top, below
            elif about.visible != SheetVisibleEnum.Visible:
                sheet.hide()
    return found


def _text(cell: object) -> str:
    text = as_text(cell).encode(errors="replace").decode()
    # The library takes such a string for its own markup, and would write it unescaped.
    return f"{text} " if text.startswith("<r>") and text.endswith("</r>") else text


def _moment(cell: Any) -> datetime.date | None:
    with suppress(ValueError, TypeError):
        if "-" in cell and not (moment := datetime.datetime.fromisoformat(cell)).tzinfo:
            return moment if ":" in cell else moment.date()
    return None


def _number_formats(source: BinaryIO, account: Account) -> _Formats:
    """001145 may be the number 1145 shown with six digits, which calamine does not tell."""
    import openpyxl

    formats: _Formats = {}
    source.seek(0)
    # Only plain .xlsx can be asked, and the result is whole without the answer.
    with (
        suppress(Exception),
        warnings.catch_warnings(action="ignore"),
        closing(openpyxl.load_workbook(source, read_only=True, data_only=True)) as book,
    ):
        for sheet in book.worksheets:
            last = account.header_row + _ROWS_FOR_FORMATS if sheet.title == account.sheet else None
            formats[sheet.title] = {
                (cell.row - 1, cell.column - 1): cell.number_format
                for row in sheet.iter_rows(max_row=last)
                for cell in row
                if cell.value is not None and cell.data_type in "nd" and cell.number_format != "General"
            }
    return formats
