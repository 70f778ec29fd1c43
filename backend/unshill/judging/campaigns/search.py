"""Weighs every campaign that a listing might have had: a direction, a period and a set of traits.

Each review goes by the one that says most against it. So a listing can have several, and evidence for one
never explains another away.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from unshill.core.arrays import Floats, Ints
from unshill.core.reviews import Direction, Listing, Review
from unshill.judging.campaigns.periods import Periods, find_periods
from unshill.judging.evidence import Evidence, Trait
from unshill.judging.weights import ASSUMED, BACKGROUND

_RULES = ASSUMED["campaigns"]
_TRAITS: dict[Trait, dict[str, float]] = _RULES["traits"]
_SHARES = np.array(_RULES["shares"])[:, None]  # of a period's reviews that are planted
_NEGLIGIBLE = 0.01
_FEWEST = 3
_UNDATED = 10**7


class Campaign(NamedTuple):
    direction: Direction
    traits: tuple[Trait, ...]
    rush: float
    probability: float
    reviews: Ints  # all of its period
    planted: Floats  # the probability that each of them is part of it


def find_campaigns(
    reviews: Sequence[Review], evidence: Sequence[Sequence[Evidence]], listing: Listing | None
) -> Iterator[Campaign]:
    # The site itself sends Vine's reviewers, all at once.
    dated = sorted((_day(review), index) for index, review in enumerate(reviews) if not review.vine)
    if len(dated) < _FEWEST:
        return
    days, order = np.array(dated).T
    days = days[days < _UNDATED]
    stars = np.array([round(reviews[index].rating or 0) for _, index in dated])
    styles, weights = _styles([evidence[index] for _, index in dated])
    usual = _usual_stars(listing)
    for direction, rules in _RULES["directions"].items():
        by_stars = np.array(
            [_RULES["unrated"], *(rules["stars"].get(key, 0) / usual[key] for key in "12345")]
        )
        extreme = next(iter(rules["stars"]))
        leaning = (stars == int(extreme)) | (stars == 0)
        if leaning.sum() < _FEWEST:
            continue
        ratings = listing.rating_count * usual[extreme] if listing and listing.rating_count else None
        periods = find_periods(days, leaning[: len(days)], len(order), ratings)
        yield from _weigh(direction, styles, np.exp(weights) * by_stars[stars], periods, order)


def _day(review: Review) -> int:
    return review.date.toordinal() if review.date and not review.approximate_date else _UNDATED


def _usual_stars(listing: Listing | None) -> dict[str, float]:
    """Never below the background: the reviews shown are the site's pick, and written ones are harsher."""
    shares = (listing and listing.star_shares) or {}
    return {key: max(usual, shares.get(int(key), 0)) for key, usual in BACKGROUND["stars"].items()}


def _styles(evidence: Sequence[Sequence[Evidence]]) -> tuple[list[tuple[Trait, ...]], Floats]:
    """Every set of the traits seen here, and each review's log-odds in a campaign that has that set."""
    alone = [0.0] * len(evidence)
    changes = {trait: [math.log(rules["lacking"])] * len(evidence) for trait, rules in _TRAITS.items()}
    for place, findings in enumerate(evidence):
        for found in findings:
            alone[place] += found.weight
            if found.trait:
                changes[found.trait][place] = found.in_campaign - found.weight
    seen = [trait for trait, change in changes.items() if max(change) > 0]
    chosen = list(product((False, True), repeat=len(seen)))
    styles = [tuple(trait for trait, has in zip(seen, row, strict=True) if has) for row in chosen]
    by_trait = np.array([changes[trait] for trait in seen]).reshape(len(seen), len(evidence))
    return styles, np.array(chosen, float) @ by_trait + alone


def _weigh(
    direction: Direction, styles: Sequence[tuple[Trait, ...]], ratios: Floats, periods: Periods, order: Ints
) -> Iterator[Campaign]:
    """`ratios`: by style and review, how much likelier the review is if planted than if ordinary."""
    if_planted = _SHARES * ratios[:, None]  # by style, share and review
    either = 1 - _SHARES + if_planted
    so_far = np.zeros((*either.shape[:2], len(order) + 1))
    np.log(either).cumsum(axis=2, out=so_far[..., 1:])
    fits = so_far[..., periods.stops] - so_far[..., periods.starts]  # by style, share and period
    best = fits.max(axis=1)
    share_chances = np.exp(fits - best[:, None])
    totals = share_chances.sum(axis=1)
    share_chances /= totals[:, None]
    likeness = best + np.log(totals / len(_SHARES))

    # On some ordinary listings many buyers are brief, or new, or use a chatbot. However many such reviews
    # there are, they can say only so much, and the less the smaller their share.
    ceilings = [sum(_TRAITS[trait]["ceiling"] for trait in style) for style in styles]
    ceiling = np.add(ceilings, _RULES["directions"][direction]["ceiling"])[:, None]
    ceiling = ceiling * (share_chances * _SHARES).sum(axis=1) / _SHARES.max()
    priors = [
        math.prod((_TRAITS[trait]["campaigns"] for trait in style), start=_RULES["prior"]) for style in styles
    ]
    log_odds = np.log(priors)[:, None] + periods.rushes - np.logaddexp(-likeness, -ceiling)

    for style, period in np.argwhere(log_odds > math.log(_NEGLIGIBLE)).tolist():
        inside = slice(periods.starts[period], periods.stops[period])
        probability = 1 / (1 + math.exp(-log_odds[style, period]))
        planted = share_chances[style, :, period] @ (if_planted[style, :, inside] / either[style, :, inside])
        rush = float(periods.rushes[period])
        yield Campaign(direction, styles[style], rush, probability, order[inside], probability * planted)
