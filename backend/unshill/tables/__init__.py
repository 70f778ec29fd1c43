"""Users' own files of reviews: reading them as they were really saved, judging them, writing the result."""

from unshill.tables.formulas import csv_cell
from unshill.tables.options import ReadOptions, TableError
from unshill.tables.table import Row, Table, open_table

__all__ = ["ReadOptions", "Row", "Table", "TableError", "csv_cell", "open_table"]
