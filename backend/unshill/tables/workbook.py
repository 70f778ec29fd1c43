"""Excel workbooks."""

import datetime
import warnings
import zlib
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import Any, BinaryIO
from zipfile import BadZipFile

import openpyxl
from openpyxl.utils.escape import unescape

from unshill.tables import grid
from unshill.tables.columns import Columns
from unshill.tables.options import Record, TableError

# It warns about styles and extensions that it skips; only values are read here.
warnings.filterwarnings("ignore", module="openpyxl")


def read(file: BinaryIO, columns: Columns, sheet_name: str | None) -> Iterator[Record]:
    try:
        with closing(openpyxl.load_workbook(file, read_only=True, data_only=True)) as book:
            yield from _read(book, columns, sheet_name)
    except TableError:
        raise
    # XML parsers raise kinds of SyntaxError.
    except (BadZipFile, zlib.error, SyntaxError, LookupError, OSError, TypeError, ValueError) as error:
        raise TableError("This is not a readable Excel workbook. Save it again as .xlsx or CSV.") from error


def _read(book: openpyxl.Workbook, columns: Columns, sheet_name: str | None) -> Iterator[Record]:
    if sheet_name is None:
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    elif not (
        sheets := [sheet for sheet in book.worksheets if sheet.title.casefold() == sheet_name.casefold()]
    ):
        raise TableError(f"There is no sheet {sheet_name!r}. The workbook has {str(book.sheetnames)[1:-1]}.")
    headed = [
        (sheet, header)
        for sheet in sheets
        if (header := grid.find_header(islice(_lines(sheet), grid.HEADER_SEARCH_ROWS), columns))
    ]
    with_text = [sheet.title for sheet, header in headed if "text" in header.fields]
    if len(with_text) > 1:
        raise TableError(
            f"Several sheets hold reviews: {str(with_text)[1:-1]}. Choose one with --sheet NAME."
        )
    if headed:
        sheet, header = max(headed, key=lambda pair: ("text" in pair[1].fields, pair[1].merit))
        yield from grid.records(_lines(sheet), header, columns, delimited=False)


def _lines(sheet: Any) -> Iterator[list[Any]]:
    # Some exporters state a size of one cell, which would cut the table short.
    sheet.reset_dimensions()
    return ([_value(cell) for cell in row] for row in sheet.iter_rows(values_only=True))


def _value(cell: object) -> object:
    if isinstance(cell, str):
        return unescape(cell)
    if isinstance(cell, datetime.date | datetime.time | datetime.timedelta):
        return str(cell).removesuffix(" 00:00:00")
    return cell
