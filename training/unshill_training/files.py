"""Reads the data sets' files."""

import csv
import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click


def read_rows(path: Path) -> Iterator[dict[str, Any]]:
    """The rows of a .jsonl.gz or .csv.gz file."""
    if not path.is_file():
        raise click.ClickException(f"{path} is missing. docs/training.md lists what the data folder holds.")
    with gzip.open(path, "rt", encoding="utf-8", newline="") as lines:
        yield from csv.DictReader(lines) if ".csv" in path.suffixes else map(json.loads, lines)
