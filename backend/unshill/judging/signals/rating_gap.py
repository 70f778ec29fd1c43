"""A rating far from what other people gave."""

from collections.abc import Sequence

from unshill.core.reviews import Review, reason
from unshill.judging.evidence import Evidence, Findings, Sample
from unshill.judging.weights import ASSUMED, FITTED, after_filter

_RULES = ASSUMED["rating_gap"]


def gaps(reviews: Sequence[Review], average: float | None = None) -> dict[int, float]:
    """Stars above the site's own average or, failing that, above the average of the other reviews seen."""
    ratings = {index: review.rating for index, review in enumerate(reviews) if review.rating}
    others, total = len(ratings) - 1, sum(ratings.values())
    if not average and others < _RULES["others"]:
        return {}
    return {index: rating - (average or (total - rating) / others) for index, rating in ratings.items()}


def features(gap: float) -> dict[str, float]:
    free = _RULES["free_stars"]
    return {"stars_above": max(gap - free, 0), "stars_below": max(-gap - free, 0)}


def find(sample: Sample) -> Findings:
    for index, gap in gaps(sample.reviews, sample.listing.average if sample.listing else None).items():
        if abs(gap) <= _RULES["free_stars"]:
            continue
        weight = after_filter(sum(FITTED["behaviour"][name] * stars for name, stars in features(gap).items()))
        key = "rating_gap.above" if gap > 0 else "rating_gap.below"
        told = (
            reason(key, "against", stars=round(abs(gap), 1)) if abs(gap) >= _RULES["mention_from"] else None
        )
        yield index, Evidence(weight, told)
