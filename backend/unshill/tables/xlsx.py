"""Writes a result as a workbook, in which text stays text."""

import datetime
import warnings
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from functools import cache
from typing import Any, BinaryIO

import xlsxwriter

from unshill.tables.account import Account
from unshill.tables.formulas import as_text
from unshill.tables.options import TableError

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_TEXT = 2**20, 2**14, 2**15 - 1
_EXACT_DIGITS = 15
_ROWS_FOR_FORMATS = 200


def write(
    header: Sequence[str],
    rows: Iterable[list[object]],
    file: BinaryIO,
    account: Account,
    source: BinaryIO | None,
) -> None:
    if account.rows >= _MOST_ROWS or len(header) > _MOST_COLUMNS:
        raise TableError(
            f"A worksheet holds {_MOST_ROWS:,} rows and {_MOST_COLUMNS:,} columns. Write CSV instead."
        )
    formats = _number_formats(source, account) if source and account.format == "xlsx" else {}
    # In memory, or the library would put the texts into named temporary files.
    book = xlsxwriter.Workbook(file, {"in_memory": True, "nan_inf_to_errors": True, "use_zip64": True})
    sheet = book.add_worksheet()
    style = cache(lambda pattern: book.add_format({"num_format": pattern}) if pattern else None)
    sheet.freeze_panes(1, 0)
    bold = book.add_format({"bold": True})
    for column, name in enumerate(header):
        sheet.write_string(0, column, _text(name), bold)
        sheet.set_column(
            column, column, 60 if name in (account.columns.get("text"), "reasons", "finding") else 16
        )
    for number, row in enumerate(rows, 1):
        for column, (name, cell) in enumerate(zip(header, row, strict=True)):
            if isinstance(cell, bool):
                sheet.write_boolean(number, column, cell)
            elif isinstance(cell, float) or (isinstance(cell, int) and abs(cell) < 10**_EXACT_DIGITS):
                sheet.write_number(number, column, cell, style(formats.get(name)))
            elif name in account.dated_columns and (moment := _moment(cell)):
                pattern = formats.get(name) or "yyyy-mm-dd" + (" hh:mm:ss" if ":" in str(cell) else "")
                sheet.write_datetime(number, column, moment, style(pattern))
            elif text := _text(cell):
                if len(text) > _LONGEST_TEXT:
                    account.note(
                        f"A workbook's cell holds {_LONGEST_TEXT:,} characters, so longer ones are cut."
                    )
                sheet.write_string(number, column, text[:_LONGEST_TEXT])
    book.close()


def _text(cell: object) -> str:
    text = as_text(cell).encode(errors="replace").decode()
    # The library takes such a string for its own markup, and would write it unescaped.
    return f"{text} " if text.startswith("<r>") and text.endswith("</r>") else text


def _moment(cell: Any) -> datetime.datetime | None:
    with suppress(ValueError, TypeError):
        if "-" in cell and not (moment := datetime.datetime.fromisoformat(cell)).tzinfo:
            return moment
    return None


def _number_formats(source: BinaryIO, account: Account) -> dict[str, str]:
    """By column. 001145 may be the number 1145 shown with six digits, which calamine does not tell."""
    import openpyxl

    formats: dict[str, str] = {}
    source.seek(0)
    # Only plain .xlsx can be asked, and the result is whole without the answer.
    with (
        suppress(Exception),
        warnings.catch_warnings(action="ignore"),
        closing(openpyxl.load_workbook(source, read_only=True, data_only=True)) as book,
    ):
        top = max(account.header_row, 1)
        header, *rows = book[str(account.sheet)].iter_rows(min_row=top, max_row=top + _ROWS_FOR_FORMATS)
        for row in rows:
            for heading, cell in zip(header, row, strict=False):
                if cell.value is not None and cell.data_type in "nd" and cell.number_format != "General":
                    formats.setdefault(str(heading.value).strip(), cell.number_format)
    return formats
