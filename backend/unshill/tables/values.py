"""Turns the cells of a row into a review, however people and spreadsheets spell them."""

import datetime
import re
import unicodedata
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

from unshill.core import limits
from unshill.core.reviews import Review
from unshill.tables.options import DateOrder
from unshill_scraper.dates import read_date
from unshill_scraper.numbers import decimals, read_count

_UNKNOWN = frozenset(
    ("", "-", "–", "—", "?", "n/a", "#n/a", "na", "<na>", "nan", "nat", "none", "null", "unknown")
)
_YES = ("true", "t", "yes", "y", "1", "1.0", "x", "✓", "wahr", "vrai", "verdadero", "ja", "oui", "sí")
_NO = ("false", "f", "no", "n", "0", "0.0", "falsch", "faux", "falso", "nein", "non")
_BOOLEANS = dict.fromkeys((*_YES, "verified", "verified purchase"), True)
_BOOLEANS |= dict.fromkeys((*_NO, "unverified", "not verified"), False)

_COUNT = re.compile(r"(\d{1,3}(?:[.,'’ ]\d{3})+|\d+)(?:[.,]0{1,2})?(?: ?(?:review|friend)s?)?|[\d.,]+k")
_YEAR_LAST = re.compile(r"(?<![\d/.-])(\d\d?)([-/.]) ?(\d\d?)\2 ?\d{4}")
_SHORT_YEAR = re.compile(r"^(\d\d?([-/. ])(?:\d\d?|[^\W\d]+)\2|[^\W\d]+ \d\d?, )(\d\d)(?![\d:])")
_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)
_UNDECODED = re.compile("[\udc80-\udcff]")
_HALF_EMOJI = re.compile("[\ud800-\udfff]")


def label(cell: object) -> str | None:
    """The cell as tidy text, or None where it stands for "unknown"."""
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    text = _HALF_EMOJI.sub("\ufffd", unicodedata.normalize("NFKC", str(cell))).strip()
    return None if text.casefold() in _UNKNOWN else text


def _text(cell: object) -> str:
    if isinstance(cell, dict | list):
        raise ValueError("is a list or an object, not a text")
    text = "" if cell is None else str(cell)
    if len(text) > limits.TEXT_CHARACTERS:
        raise ValueError(f"is longer than {limits.TEXT_CHARACTERS:,} characters")
    if _UNDECODED.search(text):
        raise ValueError("has bytes from another encoding; name the file's encoding with --encoding")
    return _HALF_EMOJI.sub("\ufffd", text).strip()


@lru_cache(maxsize=1024)
def _rating(text: str) -> float:
    try:
        numbers = [float(text)]
    except ValueError:
        numbers = decimals(text) or [text.count("★") + text.count("⭐")]
    # "4 out of 5" is a rating; "4/10" and "-4 stars" are not.
    on_our_scale = len(numbers) == 1 or (len(numbers) == 2 and max(numbers) == 5 and "-" not in text)
    if not (on_our_scale and 1 <= min(numbers) <= 5) or text.startswith("-"):
        raise ValueError("is not a rating from 1 to 5")
    return min(numbers)


@lru_cache(maxsize=4096)
def _count(text: str) -> int:
    if re.fullmatch(r"[1-9]\d{0,2}\.000", text):
        raise ValueError(f"could be {text[:-4]} or {text[:-4]}000; write it without the point")
    if (found := _COUNT.fullmatch(text.casefold())) and (
        count := read_count(found[1] or found[0])
    ) is not None:
        return count
    with suppress(ValueError):
        if (number := float(text)).is_integer() and 0 <= number <= 10**9:
            return int(number)
    raise ValueError("is not a whole number of 0 or more")


def boolean(text: str) -> bool:
    if (value := _BOOLEANS.get(text.casefold())) is None:
        raise ValueError("is neither yes nor no")
    return value


def _with_century(text: str) -> str:
    return _SHORT_YEAR.sub(lambda found: f"{found[1]}{19 if found[3] >= '90' else 20}{found[3]}", text)


@lru_cache(maxsize=16384)
def date_orders(text: str) -> tuple[DateOrder, ...]:
    """The orders that a date such as 3/4/2025 allows; none where the order makes no difference."""
    found = _YEAR_LAST.search(_with_century(text))
    if not found:
        return ()
    first, second = int(found[1]), int(found[3])
    if not 1 <= min(first, second) <= 12 or max(first, second) > 31 or first == second:
        return ()
    if second > 12:
        return ("month-first",)
    # Countries that write dots put the day first.
    return ("day-first",) if first > 12 or found[2] == "." else ("day-first", "month-first")


@lru_cache(maxsize=16384)
def _date(text: str, order: DateOrder | None) -> datetime.date:
    if re.fullmatch(r"[3-6]\d{4}([.,]\d+)?", text):
        return _SPREADSHEET_EPOCH + datetime.timedelta(days=int(text[:5]))
    if unix := re.fullmatch(r"([89]\d{8}|[12]\d{9})(\d{3})?(\.\d+)?", text):
        return datetime.datetime.fromtimestamp(int(unix[1]), datetime.UTC).date()
    with suppress(ValueError):
        return datetime.datetime.fromisoformat(text).date()
    if date := read_date(_with_century(text), month_first=order == "month-first"):
        return date
    raise ValueError("is not a date with a day, month and year, such as 2025-03-31")


_READERS: dict[str, Callable[[str], object]] = {
    "id": str,
    "item": str.casefold,
    "rating": _rating,
    "verified": boolean,
    "vine": boolean,
    "reviewer_reviews": _count,
    "reviewer_friends": _count,
}


def to_review(cells: Mapping[str, Any], columns: Mapping[str, str], order: DateOrder | None) -> Review:
    """`columns` maps fields to column names. Raises ValueError with a message for people."""
    if "text" not in columns:
        raise ValueError("it has no text; use an empty one where there is none")
    fields: dict[str, object] = {}
    for field, name in columns.items():
        cell = cells[name]
        try:
            if field in ("text", "title"):
                fields[field] = _text(cell) or (None if field == "title" else "")
            elif (text := label(cell)) is not None:
                fields[field] = (_READERS.get(field) or partial(_date, order=order))(text)
        except ValueError as error:
            raise ValueError(f"{name} {str(cell)[:40]!r} {error}") from None
    return Review.model_validate(fields)
