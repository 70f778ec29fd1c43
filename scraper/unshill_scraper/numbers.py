"""Ratings and counts, as any storefront writes them."""

import re
from collections.abc import Sequence

_DECIMAL = re.compile(r"(?<!\d)\d{1,9}(?:[.,٫]\d{1,20})?(?!\d)")
_MULTIPLIERS = {"k": 10**3, "mil": 10**3, "tsd": 10**3, "tys": 10**3, "万": 10**4}
_SHORTENED = re.compile(rf"({_DECIMAL.pattern})\s*({'|'.join(_MULTIPLIERS)})(?![^\W件个则])", re.IGNORECASE)
# Groups of two are India's: 1,23,456.
_GROUPED = re.compile(r"\d+(?:(?:,\d\d)*[.,'’٬\s]\d{3}(?!\d))*")
_LARGEST_COUNT = 10**9


def decimals(text: str) -> list[float]:
    return [float(re.sub("[,٫]", ".", number)) for number in _DECIMAL.findall(text)]


def read_stars(label: str) -> float | None:
    """The rating in "4,5 von 5" or "5つ星のうち4.5". The larger number is the scale."""
    stars = min(decimals(label)[:2], default=0)
    return stars if 1 <= stars <= 5 else None


def to_five(value: float, best: float, worst: float = 1) -> float | None:
    """A mark on another scale, stretched so that the lowest is 1 and the highest 5."""
    if not 0 <= value <= best or best <= worst:
        return None
    return max(1, round(1 + 4 * (value - worst) / (best - worst), 2))


def as_stars(value: float, best: float) -> float | None:
    """A page's mark. Its stated lowest is often one that nobody can give, and its 80% is four stars."""
    return to_five(value, best, worst=1 if best <= 10 else best / 5)


def read_count(text: str) -> int | None:
    """The first number in "21,088 global ratings", "(8.982)" or "2.7k reviews"."""
    text = text[:200]
    found = _GROUPED.search(text)
    if not found:
        return None
    if short := _SHORTENED.match(text, found.start()):
        count = round(decimals(short[1])[0] * _MULTIPLIERS[short[2].casefold()])
    elif re.match(r"[.,٫]\d", text[found.end() :]):
        return None  # A fraction of a unit that we do not know.
    else:
        count = int(re.sub(r"\D", "", found[0]))
    return count if count <= _LARGEST_COUNT else None


def star_shares(bars: Sequence[float]) -> dict[int, float] | None:
    """Shares from a histogram's five bars, five stars first, on any scale."""
    total = sum(bars)
    if len(bars) != 5 or not total:
        return None
    return {5 - row: round(bar / total, 4) for row, bar in enumerate(bars)}
