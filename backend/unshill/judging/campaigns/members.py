"""Turns the campaigns found into each review's part in them, and words it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from unshill.core.reviews import Direction, Reason, Review, reason
from unshill.judging.campaigns.search import Campaign
from unshill.judging.copying.rings import join_rings
from unshill.judging.evidence import Sample
from unshill.judging.weights import ASSUMED

_MENTIONED_FROM = ASSUMED["judge"]["campaign_mentioned_from"]
_RUSH_FROM = ASSUMED["rushes"]["corroborates_from"]


@dataclass(slots=True)
class Part:
    """One review's part in the listing's campaigns."""

    probability: float = 0
    in_rush: bool = False
    reason: Reason | None = None


def direction_of(reviews: Iterable[Review]) -> Direction | None:
    lean = sum((review.rating > 3) - (review.rating < 3) for review in reviews if review.rating)
    return "boosted" if lean > 0 else "attacked" if lean < 0 else None


def find_parts(sample: Sample, campaigns: Sequence[Campaign]) -> dict[int, Part]:
    if not campaigns:
        return {}
    highest, strongest = np.zeros(len(sample.reviews)), np.zeros(len(sample.reviews), int)
    in_rush = np.zeros(len(sample.reviews), bool)
    for number, campaign in enumerate(campaigns):
        higher = campaign.planted > highest[campaign.reviews]
        highest[campaign.reviews[higher]], strongest[campaign.reviews[higher]] = (
            campaign.planted[higher],
            number,
        )
        if campaign.rush >= _RUSH_FROM:
            in_rush[campaign.reviews[campaign.planted > 0.5]] = True
    parts = {
        index: Part(float(highest[index]), bool(in_rush[index])) for index in highest.nonzero()[0].tolist()
    }

    leading = (campaigns[number] for number in set(strongest[highest > 0.5].tolist()))
    groups = join_rings(campaign.reviews[campaign.planted > 0.5].tolist() for campaign in leading)
    told: dict[int, Reason] = {}
    for index, part in parts.items():
        if len(group := groups.get(index, [])) > 1:
            if group[0] not in told:
                told[group[0]] = _describe(sample, group, [campaigns[strongest[member]] for member in group])
            part.reason = told[group[0]]
        elif part.probability >= _MENTIONED_FROM:
            direction = direction_of([sample.reviews[index]])
            part.reason = reason("possible_campaign", "against", direction=direction)
    return parts


def _describe(sample: Sample, group: list[int], campaigns: Sequence[Campaign]) -> Reason:
    """Names only what holds for all of the group."""
    members = [sample.reviews[index] for index in group]
    traits = [trait for trait in campaigns[0].traits if all(trait in other.traits for other in campaigns)]
    params: dict[str, Any] = {
        "count": len(group),
        "direction": direction_of(members),
        "traits": [trait for trait in traits if trait != "new_account"],
    }
    key = "campaign.accounts" if "new_account" in traits else "campaign"
    dates = sorted(
        review.date.isoformat() for review in members if review.date and not review.approximate_date
    )
    if len(dates) == len(group):
        params["dates"] = [dates[0], dates[-1]]
        if all(campaign.rush >= _RUSH_FROM for campaign in campaigns):
            key = "account_burst" if "new_account" in traits else "date_burst"
    return reason(key, "against", sample.group_id("burst", group[0]), **params)
