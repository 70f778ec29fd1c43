"""How many reviews and friends the reviewer has, which Yelp shows."""

import math

from unshill.core.reviews import Review
from unshill.judging.evidence import Evidence, Findings, Sample, Strength
from unshill.judging.weights import ASSUMED, FITTED, after_filter, linear

ACCOUNT = "account"

_RULES = ASSUMED["profile"]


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


def _counts(review: Review) -> str:
    counts = (("review", review.reviewer_reviews), ("friend", review.reviewer_friends))
    return " and ".join(f"{n:,} {noun}{'' if n == 1 else 's'}" for noun, n in counts if n is not None)


def find(sample: Sample) -> Findings:
    for index, review in enumerate(sample.reviews):
        if not (known := features(review.reviewer_reviews, review.reviewer_friends, review.rating)):
            continue
        weight = after_filter(linear(FITTED["profile"][model_name(known)], known))
        if is_new(review):
            text = f"The account is new or little used: {_counts(review)}. Many honest reviewers' are too."
            yield index, Evidence("new_account", weight, text, Strength.SUPPORTING, ACCOUNT)
        elif weight < 0 and (review.reviewer_reviews or 0) >= _RULES["established_from"]:
            yield (
                index,
                Evidence("established_account", weight, f"The account is well used: {_counts(review)}."),
            )
        else:
            yield index, Evidence("account_history", weight, f"The account has {_counts(review)}.")
