"""The periods that a campaign might have run in, and how odd a rush each holds."""

from typing import NamedTuple

import numpy as np

from unshill.core.arrays import Floats, Ints, Mask, distinct
from unshill.judging.weights import ASSUMED

_RULES = ASSUMED["rushes"]
_LENGTHS = np.array([int(days) for days in _RULES["ceilings"]])[:, None]
# Ordinary listings have rushes too, after a sale or because the site shows the newest first, and more often
# slow ones than sudden ones. So a rush can say only so much.
_CEILINGS = np.array(list(_RULES["ceilings"].values()))[:, None]


class Periods(NamedTuple):
    """Stretches of the reviews in order of date. The last is all time, undated included."""

    starts: Ints
    stops: Ints
    rushes: Floats  # in log-odds

    def sums(self, by_review: Floats) -> Floats:
        """Along the last axis."""
        so_far = np.zeros((*by_review.shape[:-1], by_review.shape[-1] + 1))
        by_review.cumsum(axis=-1, out=so_far[..., 1:])
        return so_far[..., self.stops] - so_far[..., self.starts]


def find_periods(days: Ints, leaning: Mask, total: int, ratings: float | None) -> Periods:
    """`days` are sorted. `leaning` marks those whose stars fit, and the site counts `ratings` such."""
    first_days = distinct(days[leaning])
    if not len(first_days):
        return Periods(np.array([0]), np.array([total]), np.zeros(1))
    ends = first_days + _LENGTHS
    starts, stops = np.broadcast_arrays(days.searchsorted(first_days), days.searchsorted(ends))
    so_far = np.concatenate([[0], leaning.cumsum()])
    inside = so_far[stops] - so_far[starts]

    # The usual pace is that of the neighbours, as many on each side as the period holds.
    reach = np.maximum(stops - starts, _RULES["neighbours"])
    before, after = (starts - reach).clip(min=0), (stops + reach).clip(max=len(days))
    days_around = first_days - days[before] + (days[after - 1] - ends + 1).clip(min=0)
    expected = _LENGTHS * (so_far[after] - so_far[before] - inside + 1) / days_around.clip(min=1e-3)
    # A long period counts days, or one day's burst would cast doubt on the weeks around it.
    days_inside = first_days.searchsorted(ends) - np.arange(len(first_days))
    inside = np.where(_RULES["sudden_days"] < _LENGTHS, days_inside, inside)
    rushes = _surprise(inside, expected)
    if ratings is not None:
        listing_days = max(_RULES["listing_days"], days[-1] - days[0])
        by_count = _surprise(inside, _LENGTHS * ratings / listing_days)
        # A listing that gets so many ratings anyway may only be showing its newest.
        rushes = rushes.clip(by_count, by_count + _RULES["busy_ceiling"])
    several = inside > 1
    rushes = np.minimum(rushes, _CEILINGS)[several]
    return Periods(np.append(starts[several], 0), np.append(stops[several], total), np.append(rushes, 0))


def _surprise(count: Ints, expected: Floats) -> Floats:
    """A geometric tail, not Poisson's: the pace itself varies, so twice the usual is no news at any size."""
    surprise: Floats = (count - 1) * np.log1p(1 / expected) - _RULES["by_chance"]
    return surprise.clip(min=0)
