"""Users' own files of reviews: reading them as they were really saved, judging them, writing the result."""

from unshill.tables.options import ReadOptions, TableError
from unshill.tables.output import BadRow, Outcome, csv_cell, score_file
from unshill.tables.table import Row, Table, open_table

__all__ = [
    "BadRow",
    "Outcome",
    "ReadOptions",
    "Row",
    "Table",
    "TableError",
    "csv_cell",
    "open_table",
    "score_file",
]
