"""Fits the signals that need no text."""

import math
from collections.abc import Sequence
from itertools import product

import numpy as np

from unshill.core.reviews import Review
from unshill.judging.evidence import logit
from unshill.judging.signals import profile, rating_gap, rating_pattern
from unshill.judging.weights import linear
from unshill_training.evidence.data import Data, fit_logistic, yelp_pages
from unshill_training.measures import threshold_for

_PAGES = 30_000
_CONTROLS_NOTED = 0.05


def fit_profile(data: Data) -> dict[str, dict[str, float]]:
    rows = [
        (review, label)
        for review, label in zip(*data.profiles("hotel"), strict=True)
        if review.reviewer_reviews is not None and review.reviewer_friends is not None
    ]
    labels = [label for _, label in rows]
    models = {}
    for reviews, friends, rating in product((True, False), repeat=3):
        known = [
            profile.features(
                review.reviewer_reviews if reviews else None,
                review.reviewer_friends if friends else None,
                review.rating if rating else None,
            )
            for review, _ in rows
        ]
        if known[0]:
            weights = fit_logistic(known, labels)
            # Evidence is the change from the base rate; the judge has a prior of its own.
            weights["intercept"] = round(weights["intercept"] - logit(float(np.mean(labels))), 4)
            models[profile.model_name(known[0])] = weights
    return models


def behaviour_features(page: Sequence[Review]) -> list[dict[str, float]]:
    gaps = rating_gap.gaps(page)
    return [
        rating_gap.features(gaps[index]) | {"count": math.log(review.reviewer_reviews or 1)}
        for index, review in enumerate(page)
    ]


def fit_behaviour(data: Data) -> dict[str, float]:
    pages = yelp_pages(data.yelp_businesses("zip", "fit"), _PAGES)
    rows = [row for page in pages for row in behaviour_features(page.reviews)]
    weights = fit_logistic(rows, [label for page in pages for label in page.filtered])
    # The count is in the fit only so that the others get no credit for what the profile signal already knows.
    return {name: weight for name, weight in weights.items() if name not in ("count", "intercept")}


def products(data: Data) -> tuple[list[dict[str, float]], list[bool]]:
    rows = list(data.rows("amazon-products.csv"))
    shown = ("n_of_reviews", "avg_review_rating", "share_1star", "share_5star")
    features = [rating_pattern.features(*(float(row[name]) for name in shown)) for row in rows]
    return features, [row["label"] == "bought-reviews" for row in rows]


def fit_rating_pattern(data: Data) -> dict[str, float]:
    rows, bought = products(data)
    weights = fit_logistic(rows, bought)
    controls = [linear(weights, row) for row, label in zip(rows, bought, strict=True) if not label]
    return weights | {"threshold": round(threshold_for(controls, _CONTROLS_NOTED), 4)}
