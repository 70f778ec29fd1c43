"""Real reviews and pages, and files made of them."""

import csv
import json
import random
from functools import cached_property
from pathlib import Path
from typing import Any

import openpyxl

from tests.scraper.pages import FOLDER as FIXTURES
from unshill_scraper import SITES, UnsupportedPage, read_page
from unshill_scraper.addresses import locate
from unshill_training.files import read_rows

Rows = list[dict[str, Any]]

SMALL_PAGE = FIXTURES / "amazon-2026.html"


class Inputs:
    def __init__(self, data: Path, pages: Path) -> None:
        self.data, self._pages = data, pages

    @cached_property
    def _dev(self) -> Rows:
        return list(read_rows(self.data / "authorship" / "dev.jsonl.gz"))

    @cached_property
    def texts(self) -> list[str]:
        """Long reviews and human ones are the cheapest to settle, so a set of only those would flatter us."""
        texts = [row["text"] for row in read_rows(self.data / "wild.jsonl.gz") if "long" not in row["source"]]
        chance = random.Random(0)
        texts += chance.sample(
            [row["text"] for row in self._dev if row.get("kind") == "fresh"], len(texts) // 19
        )
        chance.shuffle(texts)
        return texts

    def rows(self, count: int) -> Rows:
        """The texts come round again when they run out. Files and `/score` meet no cache."""
        return [{"text": self.texts[index % len(self.texts)]} for index in range(count)]

    def labelled(self, count: int) -> Rows:
        return [
            {"text": row["text"], "label": row["label"]} for row in random.Random(0).sample(self._dev, count)
        ]

    @cached_property
    def listings(self) -> Rows:
        """Whole listings, with the fields that the signals read."""
        fields = ("item", "text", "rating", "date", "verified")
        return [
            {name: row.get(name) for name in fields} for row in read_rows(self.data / "listings.jsonl.gz")
        ]

    @cached_property
    def large_pages(self) -> dict[str, Path]:
        """Each site's largest saved page with reviews, by a name for the table. Empty without the folder."""
        found: dict[str, tuple[str, Path]] = {}
        for file in sorted(self._pages.rglob("*.html"), key=lambda file: -file.stat().st_size):
            try:
                page = read_page(file.read_bytes())
            except UnsupportedPage:
                continue
            if page.status == "ok" and page.listing:
                name = f"a real {page.listing.site.title()} page of {file.stat().st_size / 2**20:.1f} MB"
                found.setdefault(page.listing.site, (name, file))
        return dict(found.values())

    @cached_property
    def other_sites(self) -> list[tuple[str, bytes]]:
        """The address and content of each saved page of an unnamed site. Empty without the folder."""
        index = self._pages.parent / "sites" / "index.json"
        entries = json.loads(index.read_bytes()) if index.exists() else []
        return [
            (entry["url"], (index.parent / entry["file"]).read_bytes())
            for entry in entries
            if locate(entry["url"]).site not in SITES
        ]


def write_table(rows: Rows, file: Path) -> Path:
    """In the format that the name's ending says."""
    cells = [list(rows[0]), *(list(row.values()) for row in rows)]
    if file.suffix == ".json":
        file.write_text(json.dumps(rows), encoding="utf-8")
    elif file.suffix == ".xlsx":
        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        for line in cells:
            sheet.append(line)
        book.save(file)
    else:
        with file.open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows(cells)
    return file
