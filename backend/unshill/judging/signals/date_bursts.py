"""The same extreme rating several times within days, on a listing whose other reviews are far apart."""

from collections import Counter
from collections.abc import Sequence

from unshill.core.reviews import Review
from unshill.judging.evidence import Evidence, Findings, Sample, Strength
from unshill.judging.weights import ASSUMED, FITTED, after_filter

_RULES = ASSUMED["date_bursts"]
_MOST_COUNTED = 3


def companions(reviews: Sequence[Review]) -> dict[int, int]:
    """For each review that has any, how many others gave its rating at about the same time, up to three."""
    days = {index: review.date.toordinal() for index, review in enumerate(reviews) if review.date}
    reach = _RULES["days"]
    span = max(days.values(), default=0) - min(days.values(), default=0)
    # Neighbours mean nothing on a busy listing, or on a page sorted by date.
    if len(days) * (2 * reach + 1) > span * _RULES["expected_at_most"]:
        return {}
    posted = Counter((day, reviews[index].rating) for index, day in days.items())
    found = {
        index: sum(posted[near, reviews[index].rating] for near in range(day - reach, day + reach + 1)) - 1
        for index, day in days.items()
        if reviews[index].rating in (1, 5)
    }
    return {index: min(count, _MOST_COUNTED) for index, count in found.items() if count}


def find(sample: Sample) -> Findings:
    if len(sample.reviews) < 2:
        return
    for index, count in companions(sample.reviews).items():
        weight = after_filter(FITTED["behaviour"]["date_burst"] * count)
        if count >= _RULES["mention_from"]:
            text = "Several reviews with this rating came within days, on a listing that is otherwise quiet."
            yield index, Evidence("date_burst", weight, text)
        else:
            yield index, Evidence("date_burst", weight, None, Strength.NOTE)
