"""Several new accounts that give the same extreme rating at the same time."""

import math
from collections import Counter
from collections.abc import Sequence

from unshill.core.reviews import Review
from unshill.judging.evidence import Evidence, Findings, Sample, Strength
from unshill.judging.signals.profile import ACCOUNT, is_new
from unshill.judging.weights import ASSUMED, FITTED, after_filter

_RULES = ASSUMED["account_bursts"]
_DAYS_EITHER_SIDE = (0, 1, 2)


def _chance(count: int, total: int, usual: float) -> float:
    """An upper bound (Chernoff's) on the chance of so many in `total`, when their usual share is `usual`."""
    share = count / total
    if share <= usual:
        return 1.0
    rest = (total - count) * math.log((1 - usual) / (1 - share)) if count < total else 0
    return math.exp(count * math.log(usual / share) + rest)


def burst_sizes(reviews: Sequence[Review]) -> dict[int, int]:
    """For each review in a burst, how many the burst has."""
    days = {i: r.date.toordinal() for i, r in enumerate(reviews) if r.date and r.reviewer_reviews is not None}
    everyone = Counter(days.values())
    sizes = {}
    for stars in (1, 5):
        new = [index for index in days if reviews[index].rating == stars and is_new(reviews[index])]
        by_day = Counter(days[index] for index in new)
        for index in new:
            for reach in _DAYS_EITHER_SIDE:
                window = range(days[index] - reach, days[index] + reach + 1)
                count, total = (sum(counter[day] for day in window) for counter in (by_day, everyone))
                # A busy place, or one that draws first-time reviewers, has such days by chance.
                borrowed = _RULES["usual_reviews"]
                usual = (len(new) - count + _RULES["usual_share"] * borrowed) / (len(days) - total + borrowed)
                if count >= _RULES["size"] and _chance(count, total, usual) < _RULES["chance"]:
                    sizes[index] = count
    return sizes


def find(sample: Sample) -> Findings:
    if len(sample.reviews) < _RULES["size"]:
        return
    for index, size in burst_sizes(sample.reviews).items():
        stars = "five" if sample.reviews[index].rating == 5 else "one"
        text = f"It is one of {size} {stars}-star reviews posted by new accounts within a few days."
        strength = Strength.SUBSTANTIAL if size >= _RULES["size_to_flag"] else Strength.WEAK
        weight = after_filter(FITTED["behaviour"]["account_burst"])
        yield index, Evidence("account_burst", weight, text, strength, ACCOUNT)
