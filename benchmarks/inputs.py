"""Real reviews and pages, and files made of them."""

import csv
import json
import random
from functools import cached_property
from pathlib import Path
from typing import Any

import openpyxl

from tests.scraper.pages import FOLDER as FIXTURES
from unshill.core.text import normalise
from unshill.models.detector import Detector
from unshill_scraper import SITES, UnsupportedPage, read_page
from unshill_scraper.addresses import locate
from unshill_training.files import read_rows
from unshill_training.languages.corpus import load_corpus

Rows = list[dict[str, Any]]

SMALL_PAGE = FIXTURES / "amazon-2026.html"


def _mixed(people: list[str], machines: list[str]) -> list[str]:
    chance = random.Random(0)
    texts = people + chance.sample(machines, len(people) // 19)
    chance.shuffle(texts)
    return texts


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
        return _mixed(texts, [row["text"] for row in self._dev if row.get("kind") == "fresh"])

    @cached_property
    def english(self) -> list[str]:
        """A few of `texts` are in other languages, and would load their models."""
        scores = Detector("svm").score(list(map(normalise, self.texts)), self.texts)
        return [
            text for text, score in zip(self.texts, scores, strict=True) if score.language in (None, "en")
        ]

    @cached_property
    def other_languages(self) -> list[str]:
        """Reviews in all six that no model was trained on."""
        dev = load_corpus(self.data).dev
        return _mixed([row.text for row in dev if row.human], [row.text for row in dev if not row.human])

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
