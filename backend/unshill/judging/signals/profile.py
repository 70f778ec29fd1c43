"""How many reviews and friends the reviewer has."""

import math

from unshill.core.reviews import Review, reason
from unshill.judging.evidence import Evidence, Findings, Sample
from unshill.judging.weights import ASSUMED, FITTED, after_filter, linear, trait_weight

_RULES = ASSUMED["profile"]
_IN_CAMPAIGN = trait_weight("new_account")


def features(reviews: int | None, friends: int | None, rating: float | None) -> dict[str, float]:
    known = {}
    if reviews is not None:
        known["reviews"] = math.log1p(max(reviews, 1))
    if friends is not None:
        known["friends"] = math.log1p(friends)
    if known and rating is not None:
        known["extreme_rating"] = abs(rating - 3)
    return known


def model_name(known: dict[str, float]) -> str:
    """Each combination of known fields has its own fit, so that a missing one is not taken for zero."""
    return "+".join(known)


def is_new(review: Review) -> bool:
    reviews, friends = review.reviewer_reviews, review.reviewer_friends
    return reviews is not None and reviews + (friends or 0) <= _RULES["new_up_to"]


def find(sample: Sample) -> Findings:
    for index, review in enumerate(sample.reviews):
        if not (known := features(review.reviewer_reviews, review.reviewer_friends, review.rating)):
            continue
        weight = after_filter(linear(FITTED["profile"][model_name(known)], known))
        shown = {"reviews": review.reviewer_reviews, "friends": review.reviewer_friends}
        counts = {name: count for name, count in shown.items() if count is not None}
        if is_new(review):
            told = reason("new_account", "against", counts=counts)
            yield index, Evidence(weight, told, "account", trait="new_account", in_campaign=_IN_CAMPAIGN)
        elif weight < 0 and (review.reviewer_reviews or 0) >= _RULES["established_from"]:
            yield (
                index,
                Evidence(weight, reason("established_account", "for", counts=counts), could_tell=True),
            )
        else:
            told = reason("account_history", counts=counts)
            yield index, Evidence(weight, told, could_tell=review.reviewer_reviews is not None)
