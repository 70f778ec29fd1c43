"""Reads a column of dates. The order of day, month and year is settled by all its rows together."""

import datetime
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache

from unshill.tables.options import DateOrder, TableError
from unshill_scraper.dates import read_date, read_rough_date

_NUMBERS = re.compile(r"(?<![\d/.:-])(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d:])")
_SHORT_YEAR = re.compile(r"^(\d\d?([-/. ])[^\W\d]+\2|[^\W\d]+ \d\d?, )(\d\d)(?![\d:])")
# Goodreads writes "Sun Jul 30 07:44:10 -0700 2017".
_TIME_BEFORE_YEAR = re.compile(r" \d\d:\d\d:\d\d(?: [+-]\d{4}| [A-Z]{3,4})?(?= \d{4}$)")
_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)
_LONGEST = 120


def _year(digits: str) -> int:
    return int(digits) + (0 if len(digits) == 4 else 1900 if digits >= "90" else 2000)


def in_numbers(text: str) -> str | None:
    """The part, such as 3/4/25, whose meaning depends on the order."""
    found = _NUMBERS.search(text)
    return found[0] if found else None


@lru_cache(maxsize=16384)
def readings(numbers: str) -> dict[DateOrder, datetime.date]:
    """The date under each order that makes one of it."""
    first, second, third = re.findall(r"\d+", numbers)
    orders: dict[DateOrder, tuple[str, str, str]] = {
        "day-first": (third, second, first),
        "month-first": (third, first, second),
    }
    if len(first) == len(second) == len(third) == 2:
        orders["year-first"] = first, second, third
    dates = {}
    for order, (year, month, day) in orders.items():
        with suppress(ValueError):
            dates[order] = datetime.date(_year(year), int(month), int(day))
    return dates


def _plausible(numbers: str) -> dict[DateOrder, datetime.date]:
    dates = readings(numbers)
    if "." in numbers and "day-first" in dates:
        return {"day-first": dates["day-first"]}  # as countries that write dots do
    tomorrow = datetime.date.today() + datetime.timedelta(days=1)
    return {order: date for order, date in dates.items() if date <= tomorrow} or dates


def settle_order(first_rows: Mapping[str, int]) -> DateOrder | None:
    """`first_rows` has the row in which each date in numbers first stands."""
    possible = {numbers: dates for numbers in first_rows if (dates := _plausible(numbers))}
    if not possible:
        return None
    fitting = set.intersection(*map(set, possible.values()))
    for numbers, dates in possible.items():
        if len(meant := {date for order, date in dates.items() if order in fitting or not fitting}) > 1:
            either = " or ".join(f"{date.day} {date:%B %Y}" for date in sorted(meant))
            raise TableError(
                f"The order in the dates is ambiguous: {numbers!r} in row {first_rows[numbers]} could be"
                f" {either}, and the other rows do not settle it.",
                "date_order",
            )
    return min(fitting, default=None)


@lru_cache(maxsize=16384)
def read(text: str, order: DateOrder | None = None) -> tuple[datetime.date, bool]:
    """The date, and whether it is only approximate. Raises ValueError."""
    if re.fullmatch(r"[3-6]\d{4}([.,]\d+)?", text):
        return _SPREADSHEET_EPOCH + datetime.timedelta(days=int(text[:5])), False
    if unix := re.fullmatch(r"([89]\d{8}|[12]\d{9})(\d{3}){0,2}(\.\d+)?", text):
        return datetime.datetime.fromtimestamp(int(unix[1]), datetime.UTC).date(), False
    with suppress(ValueError):
        if (exact := datetime.datetime.fromisoformat(text).date()).year >= 1990:
            return exact, False
    if unpunctuated := re.fullmatch(r"(\d\d) (\d\d?), (\d{4})", text):  # as in McAuley's data sets
        month, day, year = map(int, unpunctuated.groups())
        return datetime.date(year, month, day), False
    text = _TIME_BEFORE_YEAR.sub(",", text)
    if (numbers := in_numbers(text)) and (dates := readings(numbers)):
        return dates[order] if order in dates else next(iter(_plausible(numbers).values())), False
    if len(text) <= _LONGEST and not numbers:
        if date := read_date(_SHORT_YEAR.sub(lambda found: f"{found[1]}{_year(found[3])}", text)):
            return date, False
        if date := read_rough_date(text):
            return date, True
    raise ValueError("is not a date")
