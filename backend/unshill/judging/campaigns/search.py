"""Weighs every campaign that a listing might have had: a direction, a period and a set of traits.

Each review goes by the one that says most against it. So a listing can have several, and evidence for one
never explains another away.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import compress, product
from typing import NamedTuple

import numpy as np

from unshill.core.arrays import Floats, Ints
from unshill.core.reviews import Direction, Listing, Review
from unshill.judging.campaigns.periods import Periods, find_periods
from unshill.judging.evidence import Evidence, Trait
from unshill.judging.signals.purchase import FREE_PRODUCT
from unshill.judging.weights import ASSUMED, BACKGROUND

_RULES = ASSUMED["campaigns"]
_TRAITS: dict[Trait, dict[str, float]] = _RULES["traits"]
_SHARES = np.array(_RULES["shares"])[:, None]  # of a period's reviews that are planted
_NEGLIGIBLE = 0.01
_FEWEST = 3
_UNDATED = 10**7
_MOST = 0.6


class Campaign(NamedTuple):
    direction: Direction
    traits: list[Trait]  # those that most of its reviews show
    rush: float
    probability: float
    reviews: Ints  # all of its period
    planted: Floats  # the probability that each of them is part of it


class _Styles:
    """Every set of the traits that these reviews show."""

    def __init__(self, evidence: Sequence[Sequence[Evidence]]) -> None:
        alone = [0.0] * len(evidence)
        changes = {trait: [math.log(rules["lacking"])] * len(evidence) for trait, rules in _TRAITS.items()}
        for place, findings in enumerate(evidence):
            for found in findings:
                alone[place] += found.weight
                if found.trait:
                    changes[found.trait][place] = found.in_campaign - found.weight
        self.traits = [trait for trait, change in changes.items() if max(change) > 0]
        by_trait = np.array([changes[trait] for trait in self.traits]).reshape(-1, len(evidence))
        self.shown = (by_trait / _RULES["plainly_shown"]).clip(0, 1)
        # The rest go by style.
        self.has = np.array(list(product((0.0, 1.0), repeat=len(self.traits))))
        self.ratios = np.exp(self.has @ by_trait + alone)
        self.ceilings = self.has * [_TRAITS[trait]["ceiling"] for trait in self.traits]
        commonness = np.log([_TRAITS[trait]["campaigns"] for trait in self.traits])
        self.priors = math.log(_RULES["prior"]) + self.has @ commonness


def find_campaigns(
    reviews: Sequence[Review], evidence: Sequence[Sequence[Evidence]], listing: Listing | None
) -> Iterator[Campaign]:
    dated = sorted((_day(review), n) for n, review in enumerate(reviews) if not _is_giveaway(evidence[n]))
    if len(dated) < _FEWEST:
        return
    days, order = np.array(dated).T
    days = days[days < _UNDATED]
    stars = np.array([round(reviews[index].rating or 0) for _, index in dated])
    styles = _Styles([evidence[index] for _, index in dated])
    usual = _usual_stars(listing)
    for direction, rules in _RULES["directions"].items():
        extreme = next(iter(rules["stars"]))
        leaning = (stars == int(extreme)) | (stars == 0)
        if leaning.sum() >= _FEWEST:
            by_stars = [_RULES["unrated"], *(rules["stars"].get(key, 0) / usual[key] for key in "12345")]
            ratings = listing.rating_count * usual[extreme] if listing and listing.rating_count else None
            periods = find_periods(days, leaning[: len(days)], len(order), ratings)
            yield from _weigh(direction, styles, np.take(by_stars, stars), periods, order)


def _is_giveaway(evidence: Sequence[Evidence]) -> bool:
    """Free samples go out all at once. Reviews that own up to one are counted apart, not accused."""
    return any(found.reason and found.reason.code in FREE_PRODUCT for found in evidence)


def _day(review: Review) -> int:
    return review.date.toordinal() if review.date and not review.approximate_date else _UNDATED


def _usual_stars(listing: Listing | None) -> dict[str, float]:
    """Never below the background: the reviews shown are the site's pick, and written ones are harsher."""
    shares = (listing and listing.star_shares) or {}
    return {key: max(usual, shares.get(int(key), 0)) for key, usual in BACKGROUND["stars"].items()}


def _weigh(
    direction: Direction, styles: _Styles, by_stars: Floats, periods: Periods, order: Ints
) -> Iterator[Campaign]:
    if_planted = _SHARES * (styles.ratios * by_stars)[:, None]  # by style, share and review
    either = 1 - _SHARES + if_planted
    fits = periods.sums(np.log(either))  # by style, share and period
    best = fits.max(axis=1)
    share_chances = np.exp(fits - best[:, None])
    totals = share_chances.sum(axis=1)
    share_chances /= totals[:, None]
    likeness = best + np.log(totals / len(_SHARES))

    # On some ordinary listings many buyers are brief, or new, or use a chatbot. So however many reviews have
    # a trait, it can say only so much, and the less the smaller their share of those that lean this way.
    leans = (by_stars > 0).astype(float)
    showing = periods.sums(styles.shown * leans) / periods.sums(leans).clip(
        min=_RULES["reviews_for_full_ceiling"]
    )
    ceiling = styles.ceilings @ showing + _RULES["directions"][direction]["ceiling"]
    log_odds = styles.priors[:, None] + periods.rushes - np.logaddexp(-likeness, -ceiling)

    for style, period in np.argwhere(log_odds > math.log(_NEGLIGIBLE)).tolist():
        inside = slice(periods.starts[period], periods.stops[period])
        probability = 1 / (1 + math.exp(-log_odds[style, period]))
        planted = share_chances[style, :, period] @ (if_planted[style, :, inside] / either[style, :, inside])
        # Nobody is accused only for having posted at the wrong time.
        planted = np.minimum(planted, _RULES["by_timing_alone"] + styles.has[style] @ styles.shown[:, inside])
        traits = list(compress(styles.traits, styles.has[style] * showing[:, period] >= _MOST))
        rush = float(periods.rushes[period])
        yield Campaign(direction, traits, rush, probability, order[inside], probability * planted)
