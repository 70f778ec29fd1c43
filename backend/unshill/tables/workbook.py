"""Excel and OpenDocument workbooks."""

import datetime
from collections.abc import Iterator
from itertools import islice
from typing import Any, BinaryIO

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

from unshill.tables import grid
from unshill.tables.account import Account, counted, listed
from unshill.tables.options import ReadOptions, Record, TableError

# Without a heading that says so, this much text in a cell shows that a sheet holds reviews.
_PROSE_LENGTH = 50


def read(file: BinaryIO, options: ReadOptions, account: Account) -> Iterator[Record]:
    account.format = "xlsx"
    try:
        with CalamineWorkbook.from_filelike(file) as book:
            sheet, header = _choose(book, options, account)
            columns = grid.column_names(header)
            yield from grid.records(_lines(sheet, columns, account.dated_columns), header, account)
    except PasswordError:
        raise TableError("The workbook has a password. Save it without one.") from None
    except CalamineError as error:
        raise TableError(
            f"This is not a readable Excel or OpenDocument workbook ({error}). If it is cut off, get it"
            " again; if it is an archive, unpack it; or else save it again as .xlsx or CSV."
        ) from error


def _choose(
    book: CalamineWorkbook, options: ReadOptions, account: Account
) -> tuple[CalamineSheet, grid.Header]:
    headed, sizes, merits = {}, {}, {}
    for about in book.sheets_metadata:
        sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
        top = list(islice(_lines(sheet, [], set()), grid.HEADER_SEARCH_ROWS))
        if header := grid.find_header(top, options.columns.values()):
            headed[about.name], sizes[about.name] = (sheet, header), sheet.height
            has_prose = any(
                isinstance(cell, str) and len(cell) > _PROSE_LENGTH for row in top for cell in row
            )
            is_visible = about.visible == SheetVisibleEnum.Visible
            merits[about.name] = (
                is_visible,
                "text" in header.fields,
                len(header.fields),
                has_prose,
                sheet.height,
            )
    account.sheets = list(headed)
    if not headed:
        raise TableError("The file has no reviews in it.")
    if options.sheet is None:
        with_text = [name for name, merit in merits.items() if merit[:2] == (True, True) and sizes[name] > 1]
        if len(with_text) > 1:
            raise TableError(f"Several sheets hold reviews: {listed(with_text)}.", "sheet")
        account.sheet = with_text[0] if with_text else max(merits, key=merits.__getitem__)
    else:
        account.sheet = next((name for name in headed if name.casefold() == options.sheet.casefold()), None)
    if account.sheet is None:
        raise TableError(f"There is no sheet {options.sheet!r}. The workbook has {listed(headed)}.", "sheet")
    for name, size in sizes.items():
        if name != account.sheet:
            account.note(f"Skipped: the sheet {name!r}, with {counted(size, 'row')}.")
    return headed[account.sheet]


def _lines(sheet: CalamineSheet, columns: list[str], dated: set[str]) -> Iterator[list[Any]]:
    if not sheet.height:
        return
    for row in sheet.iter_rows(empty_as_none=True):
        cells: list[Any] = row
        for position, cell in enumerate(row):
            if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e15:
                cells[position] = int(cell)
            elif isinstance(cell, datetime.date | datetime.time | datetime.timedelta):
                cells[position] = str(cell).removesuffix(" 00:00:00")
                dated.update(columns[position : position + 1])
        yield cells
