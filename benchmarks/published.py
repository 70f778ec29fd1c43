"""The rows that a user would feel, which docs/performance.md shows. A run prints all the others too."""

import re

from benchmarks.timing import Row
from unshill_training.markdown import DOCS, table, write_figures

HEADER = ["What", "Unshill", "Stock approach (how much faster Unshill is)", "Target"]
_PAGE = DOCS / "performance.md"
_WANTED = (
    r"`/pages`, 13 uncached",
    r"`/pages`, 13 cached",
    r"Badges, ",
    r"The general reader",
    r"Popup, opening",
    r"Start until a page",
    r"Idle memory after (retraining|other)",
    r"Idle CPU",
    r"`/score`, 13 reviews",
    r"`score`, 13 rows of CSV",
    r"`score`, [\d,]+ different rows",
    r"`score --engine svm`, 1,000,000",
    r"`scan`, a real Amazon",
    r"Upload, 5,000 rows of CSV",
    r"Search that reads",
    r"Erasing a listing",
    r"GPU engine",
)


def publish(rows: list[Row]) -> None:
    """Rows of the parts that were not run stay as they are."""
    lines = _PAGE.read_text(encoding="utf-8").splitlines()
    standing = [line[2:-2].split(" | ") for line in lines if line.startswith("| ")]

    def matching(wanted: str, among: list) -> list:
        return [row for row in among if re.match(wanted, row[0])]

    shown = [row for wanted in _WANTED for row in matching(wanted, rows) or matching(wanted, standing)]
    write_figures(_PAGE, table(HEADER, shown))
