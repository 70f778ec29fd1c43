"""Lays out reviews by date and stars."""

import datetime
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from unshill.core.reviews import FLAGGED

_LEFT, _RIGHT, _TOP, _STAR_HEIGHT = 70, 670, 24, 42
_SPOTS = 44
_TICKS = 4


class Mark(NamedTuple):
    x: float
    y: float
    is_flagged: bool
    reviews: int


class Timeline(NamedTuple):
    marks: list[Mark]
    dates: list[tuple[float, str]]
    stars: list[tuple[float, int]]
    left_out: int


def _y(stars: int) -> float:
    return _TOP + (5 - stars) * _STAR_HEIGHT


def timeline(reviews: list[dict[str, Any]]) -> Timeline | None:
    """Reviews that are close together share one mark, which says how many they are."""
    dated = [(datetime.date.fromisoformat(r["date"]), r) for r in reviews if r["date"] and r["rating"]]
    if not dated:
        return None
    first = min(date for date, _ in dated)
    days = (max(date for date, _ in dated) - first).days

    def x(share: float) -> float:
        return round(_LEFT + share * (_RIGHT - _LEFT), 1)

    spots = Counter(
        (
            round((date - first).days / days * _SPOTS) if days else _SPOTS // 2,
            round(r["rating"]),
            r["verdict"] in FLAGGED,
        )
        for date, r in dated
    )
    marks = [
        Mark(x(spot / _SPOTS), _y(stars) + _shift(spots, spot, stars, is_flagged), is_flagged, count)
        for (spot, stars, is_flagged), count in sorted(spots.items(), key=lambda pair: pair[0][2])
    ]
    offsets = sorted({round(days * tick / _TICKS) for tick in range(_TICKS + 1)})
    dates = [(x(day / days if days else 0.5), str(first + datetime.timedelta(day))) for day in offsets]
    return Timeline(marks, dates, [(_y(stars), stars) for stars in range(1, 6)], len(reviews) - len(dated))


def _shift(spots: Iterable[tuple[int, int, bool]], spot: int, stars: int, is_flagged: bool) -> int:
    return 0 if (spot, stars, not is_flagged) not in spots else -9 if is_flagged else 9
