"""Finds a date in a line of any storefront's language.

A word counts as a month only by its place beside the day and the year, so the wording around the date,
country names included, does not matter.
"""

import datetime
import difflib
import re
import unicodedata
from functools import cache, lru_cache

from babel.dates import get_month_names

ENGLISH = ("en", "en_GB")
OTHER_LANGUAGES = (
    *(
        "de",
        "de_AT",
        "fr",
        "fr_CA",
        "es",
        "es_MX",
        "ca",
        "pt",
        "it",
        "nl",
        "sv",
        "da",
        "nb",
        "fi",
        "pl",
        "cs",
    ),
    *("tr", "ru", "ar", "he", "hi", "mr", "bn", "ta", "te", "kn", "ml", "ms", "fil"),
)
_LONGEST_LINE = 300

_DAY = r"(?<!\d)(?P<day>\d\d?)"
_YEAR = r"(?P<year>\d{4})(?!\d)"
_WORD = r"(?P<month>[^\s\d.,/-]+)"
_ORDINAL = r"(?:st|nd|rd|th|er|o|°)?"
_GAP = r"[\s.,/-]"
_YEAR_FIRST = re.compile(
    r"(?<!\d)(?P<year>\d{4}) ?[-/.年년] ?(?P<month>\d\d?) ?[-/.月월] ?(?P<day>\d\d?)(?!\d)"
)
_YEAR_LAST = re.compile(rf"(?<!\d)(\d\d?)[-/.] ?(\d\d?)[-/.] ?{_YEAR}")
_NAMED = (
    re.compile(rf"{_DAY}\.?{_ORDINAL}{_GAP}+(?:de |of |d['’])?{_WORD}{_GAP}+(?:del? )?{_YEAR}"),
    re.compile(rf"(?<![^\s.,/:(-]){_WORD}{_GAP}+{_DAY}{_ORDINAL}{_GAP}+{_YEAR}"),
    re.compile(rf"(?<!\d){_YEAR}{_GAP}+{_WORD}{_GAP}+{_DAY}(?![\d:])"),
)


def _fold(text: str) -> str:
    """Without case, accents and direction marks, which pages and Babel use differently."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text.replace("،", ",").replace("ı", "i"))
        text = "".join(c for c in letters if not unicodedata.combining(c) and unicodedata.category(c) != "Cf")
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


@cache
def _months(languages: tuple[str, ...]) -> dict[str, int]:
    # The "format" context has the genitive forms: "września" for "wrzesień".
    return {
        _fold(name).removeprefix("de ").removeprefix("d’").rstrip("."): number
        for language in languages
        for names in (
            get_month_names("abbreviated", "format", language),
            get_month_names("wide", "format", language),
            get_month_names("wide", "stand-alone", language),
        )
        for number, name in names.items()
    }


@lru_cache(maxsize=1024)
def _month(word: str) -> int | None:
    # English first: loading every other language takes a noticeable moment.
    if number := _months(ENGLISH).get(word):
        return number
    months = _months(OTHER_LANGUAGES)
    if word.isascii() or word in months:
        return months.get(word)
    # Hebrew joins "in" to the month, and Indian languages spell months in several ways.
    close = difflib.get_close_matches(word, months, n=1, cutoff=0.75)
    return months[close[0]] if close else None


def _date(year: str, month: str | int, day: str) -> datetime.date | None:
    try:
        return datetime.date(int(year), int(month), int(day))
    except ValueError:
        return None


def read_date(line: str, *, month_first: bool = False) -> datetime.date | None:
    """`month_first` settles only a date that can be read both ways, such as 3/4/2025."""
    line = _fold(line[:_LONGEST_LINE])
    if found := _YEAR_FIRST.search(line):
        return _date(*found.groups())
    for pattern in _NAMED:
        for found in pattern.finditer(line):
            if month := _month(found["month"]):
                return _date(found["year"], month, found["day"])
    if found := _YEAR_LAST.search(line):
        first, second, year = found.groups()
        month_text, day = (first, second) if month_first else (second, first)
        return _date(year, month_text, day) or _date(year, day, month_text)
    return None
