"""Reads a cell, however people and spreadsheets spell it. Each reader raises ValueError where it cannot."""

import re
import unicodedata
from collections import Counter
from contextlib import suppress
from functools import lru_cache

from unshill.core import limits
from unshill_scraper.numbers import decimals, read_count, to_five

_UNKNOWN = frozenset(
    ("", "-", "–", "—", "?", "n/a", "#n/a", "na", "<na>", "nan", "nat", "none", "null", "unknown", "[]", "{}")
)
# With TRUE and FALSE as spreadsheets translate them.
_YES = (
    "true t yes y 1 1.0 x ✓ wahr vrai verdadero verdadeiro vero waar prawda pravda sant sann sand tosi igaz"
)
_NO = "false f no n 0 0.0 falsch faux falso onwaar fałsz nepravda falskt usann falsk epätosi hamis"
_BOOLEANS = dict.fromkeys(f"{_YES} истина ja oui sí sì si sim tak да verified buyer".split(), True)
_BOOLEANS |= dict.fromkeys(f"{_NO} ложь nein non nee não nie нет unverified nothing".split(), False)
_BOOLEANS |= {"verified purchase": True, "verified buyer": True, "not verified": False}

_NUMBER_WORDS = {word: float(stars) for stars, word in enumerate(("one", "two", "three", "four", "five"), 1)}
_SCALES = (5, 10, 50, 100)
# More than slips of the finger.
_SHARE_THAT_SETS_A_SCALE = 0.1
_COUNT = re.compile(r"(\d{1,3}(?:[.,'’ ]\d{3})+|\d+)(?:[.,]0{1,2})?(?: ?(?:review|friend)s?)?|[\d.,]+k")
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?e\+\d\d", re.IGNORECASE)
_HALF_EMOJI = re.compile("[\ud800-\udfff]")
_LONGEST_LABEL = 2000


def label(cell: object) -> str | None:
    """The cell as tidy text, or None where it stands for "unknown"."""
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e15:
        cell = int(cell)
    text = str(cell)[:_LONGEST_LABEL]
    if not text.isascii():
        text = _HALF_EMOJI.sub("\ufffd", unicodedata.normalize("NFKC", text))
    text = text.strip()
    return None if len(text) < 8 and text.casefold() in _UNKNOWN else text


def prose(cell: object) -> str:
    if isinstance(cell, dict | list):
        raise ValueError("is a list or an object, not a text")
    text = "" if cell is None else str(cell)
    if len(text) > limits.TEXT_CHARACTERS:
        raise ValueError(f"is longer than {limits.TEXT_CHARACTERS:,} characters")
    return (text if text.isascii() else _HALF_EMOJI.sub("\ufffd", text)).strip()


def is_no_answer(half: str) -> bool:
    """Of a review in two halves, one that was left empty, for which exports have stock words."""
    return label(half) is None or half in ("No Positive", "No Negative")


def name(text: str) -> str:
    if _ROUNDED.fullmatch(text):
        raise ValueError("is an id that a spreadsheet has rounded")
    return text


def link(text: str) -> str:
    if not re.fullmatch(r"https?://\S+", text):
        raise ValueError("is not a web address")
    return text


@lru_cache(maxsize=1024)
def score(text: str) -> tuple[float, float | None]:
    """A rating, and its scale if the cell states one, as "4 out of 5" does."""
    try:
        numbers = [float(text)]
    except ValueError:
        if stars := text.count("★") + text.count("⭐") or _NUMBER_WORDS.get(
            text.casefold().split(" star")[0]
        ):
            return stars, 5
        numbers = [] if "-" in text or len(text) > 30 else sorted(decimals(text))
    if len(numbers) == 1 and 0 <= numbers[0] <= max(_SCALES):
        return numbers[0], None
    if len(numbers) == 2 and numbers[1] in _SCALES:
        return numbers[0], numbers[1]
    raise ValueError("is not a rating")


def scale_of(ratings: Counter[str]) -> int:
    bare: Counter[float] = Counter()
    for text, count in ratings.items():
        with suppress(ValueError):
            if (found := score(text))[1] is None:
                bare[found[0]] += count

    def beyond(scale: int) -> int:
        return sum(count for number, count in bare.items() if number > scale)

    scale = next(scale for scale in _SCALES if beyond(scale) <= _SHARE_THAT_SETS_A_SCALE * bare.total())
    # A lone 11 among ones and fives is a slip, whereas percentages are nearly all above 10.
    return scale if scale <= 10 or beyond(10) > bare.total() / 2 else 10 if beyond(5) > beyond(10) else 5


@lru_cache(maxsize=1024)
def rating(text: str, scale: int = 5) -> float:
    """On 1 to 5."""
    number, stated = score(text)
    best = stated or scale
    # Tripadvisor counts its five bubbles in tens.
    stars = to_five(number, best, worst={50: 10, 100: 0}.get(int(best), 1))
    # Out of five, a zero stands for no rating.
    if stars is None or (number == 0 and best == 5):
        raise ValueError(f"is not a rating up to {best:g}")
    return stars


@lru_cache(maxsize=4096)
def count(text: str) -> int:
    if re.fullmatch(r"[1-9]\d{0,2}\.000", text):
        raise ValueError("could be a few or thousands")
    found = _COUNT.fullmatch(text.casefold())
    if found and (whole := read_count(found[1] or found[0])) is not None:
        return whole
    if (number := float(text)).is_integer() and 0 <= number <= 10**9:
        return int(number)
    raise ValueError("is not a whole number of 0 or more")


def boolean(text: str) -> bool:
    if (value := _BOOLEANS.get(text.casefold())) is None:
        raise ValueError("is neither yes nor no")
    return value
