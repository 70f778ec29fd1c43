"""Turns the cells of a row into a review, once the columns are chosen."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from itertools import filterfalse
from typing import Any

from unshill.core.reviews import Review
from unshill.judging.across.reviewers import is_placeholder
from unshill.tables import dates, values
from unshill.tables.account import Account, Unreadable, counted
from unshill.tables.nested import flattened
from unshill.tables.options import ReadOptions, Record

# Shown beside a review, and not judged.
_FOR_PEOPLE = ("item_name", "link")
_MOST_SPELLINGS = 100_000


def _reviewer(text: str) -> str | None:
    return None if is_placeholder(text) else values.name(text)


class Fields:
    def __init__(self, account: Account, options: ReadOptions, file_name: str, *, has_objects: bool) -> None:
        self._account, self._options = account, options
        self._columns, self._has_objects = account.columns, has_objects
        self._text, self._more_text = self._columns["text"], self._columns.get("more_text")
        self._fixed = {"item": values.label(file_name) or "all"} if options.one_item else {}
        self._readers: list[tuple[str, str, Callable[[str], Any]]] = []
        self._garbled = 0

    def settle(self, records: Callable[[], Iterable[Record]]) -> None:
        """Reads the order of dates and the scale of ratings from all the rows. Raises TableError."""
        ratings: Counter[str] = Counter()
        first_rows: dict[str, int] = {}
        rating, date = self._columns.get("rating"), self._columns.get("date")
        for number, own, _ in records() if rating or date else ():
            cells = flattened(own) if self._has_objects else own
            if rating and len(ratings) < _MOST_SPELLINGS and (text := values.label(cells.get(rating))):
                ratings[text] += 1
            if date and (text := values.label(cells.get(date))) and (numbers := dates.in_numbers(text)):
                first_rows.setdefault(numbers, number)
        account = self._account
        account.rating_scale = self._options.rating_scale or values.scale_of(ratings)
        account.date_order = self._options.date_order or dates.settle_order(first_rows)
        readers: dict[str, Callable[[str], Any]] = {
            "id": values.name,
            "item": lambda text: values.name(text).casefold(),
            "title": str,
            "rating": partial(values.rating, scale=account.rating_scale),
            "date": partial(dates.read, order=account.date_order),
            "verified": values.boolean,
            "vine": values.boolean,
            "reviewer": _reviewer,
            "reviewer_reviews": values.count,
            "reviewer_friends": values.count,
        }
        self._readers = [
            (field, column, readers[field]) for field, column in self._columns.items() if field in readers
        ]

    def review(self, number: int, own: Mapping[str, Any], *, is_first_time: bool) -> Review:
        """Raises ValueError, with a message for people, only where the text cannot be read."""
        cells = flattened(own) if self._has_objects else own
        if self._text not in cells and self._account.format == "csv":
            raise ValueError(f"it ends before the {self._text!r} column")
        cell = cells[self._text] if self._text in cells else own.get(self._text)
        try:
            if self._more_text:
                halves = map(values.prose, (cell, cells.get(self._more_text)))
                cell = "\n".join(filterfalse(values.is_no_answer, halves))
            fields: dict[str, Any] = {"text": values.prose(cell)}
        except ValueError as error:
            raise ValueError(f"{self._text} {str(cell)[:40]!r} {error}") from None
        self._garbled += is_first_time and "\ufffd" in fields["text"]
        for field, column, read in self._readers:
            if (text := values.label(cells.get(column))) is not None:
                try:
                    fields[field] = read(text)
                except ValueError:
                    if is_first_time:
                        self._count_unreadable(column, f"{text[:40]!r} in row {number}")
        if "date" in fields:
            fields["date"], fields["approximate_date"] = fields["date"]
        return Review.model_validate(fields | self._fixed if self._fixed else fields)

    def shown(self, own: Mapping[str, Any]) -> dict[str, str | None]:
        """The item as the file spells it, its name and the review's address."""
        cells = flattened(own) if self._has_objects else own
        item, name, link = (
            values.label(cells.get(self._columns.get(key, ""))) for key in ("item", *_FOR_PEOPLE)
        )
        found = {"item": item, "item_name": name, "link": None} | self._fixed
        if self._fixed:
            found["item_name"] = None
        with suppress(ValueError):
            found["link"] = values.link(link or "")
        return found

    def finish(self) -> None:
        """After every row has been read once."""
        if self._garbled and self._options.encoding:
            texts = counted(self._garbled, "text")
            self._account.note(f"In {texts}, a character could not be decoded, and reads as �.")

    def _count_unreadable(self, column: str, example: str) -> None:
        cells, first = self._account.unreadable.get(column, (0, example))
        self._account.unreadable[column] = Unreadable(cells + 1, first)
