"""The command line, from process start to exit."""

import csv
import subprocess
import sys
from itertools import cycle, islice
from pathlib import Path

from benchmarks.timing import PAGE, Results, ms, seconds
from tests.browser.backend import Backend
from tests.scraper.pages import FOLDER


def _unshill(arguments: list[object]) -> None:
    command = [sys.executable, "-c", "from unshill.cli import main; main()", *map(str, arguments), "--json"]
    subprocess.run(command, check=True, capture_output=True)


def files(texts: list[str], folder: Path) -> Results:
    for rows, engine in ((PAGE, "auto"), (5_000, "auto"), (100_000, "svm")):
        with (folder / "reviews.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([["text"], *([text] for text in islice(cycle(texts), rows))])
        taken = seconds(_unshill, [["score", file.name, "--engine", engine]] * (5 if rows == PAGE else 1))
        yield f"`unshill score`, {rows:,} rows, engine {engine}", ms(taken), ""
    yield (
        "`unshill scan`, a small page",
        ms(seconds(_unshill, [["scan", FOLDER / "amazon-2026.html"]] * 5)),
        "",
    )


def start(_: list[str], home: Path) -> Results:
    def start_and_stop(home: Path) -> None:
        with Backend(home):
            pass

    yield "`unshill serve`: start, load every engine, stop", ms(seconds(start_and_stop, [home] * 5)), ""
