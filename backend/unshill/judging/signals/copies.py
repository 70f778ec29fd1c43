"""Reviews of one listing that say the same thing in much the same words."""

import math
from collections.abc import Sequence

from unshill.core.reviews import Review
from unshill.judging.copying.comparable import COPYING, comparable_texts, is_distinctive
from unshill.judging.copying.likeness import Likeness
from unshill.judging.evidence import Evidence, Findings, Sample, Strength
from unshill.judging.weights import ASSUMED, FITTED, RARITY
from unshill.judging.words import passages, phrases

_RULES = ASSUMED["copies"]
_OTHERS = {2: "another review", 3: "two other reviews", 4: "three or more other reviews"}


def find(sample: Sample) -> Findings:
    if len(sample.reviews) < 2 or len(comparable := comparable_texts(sample)) < 2:
        return
    indexes, texts = list(comparable), list(comparable.values())
    for place, groups in Likeness(texts, RARITY).groups(FITTED["likeness"]).items():
        index = indexes[place]
        foreign, distinctive = sample.is_foreign(index), is_distinctive(texts[place])
        matches = [
            (len(group) > 2 and margin >= _RULES["conclusive_margin"], len(group), group)
            for group, cohesion in groups
            if (margin := cohesion - _threshold(len(group), foreign, distinctive)) > 0
        ]
        if matches:
            is_ring, _, (_, *others) = max(matches)
            review = sample.reviews[index]
            shared = {phrase for other in others for phrase in phrases(texts[other], 3)}
            is_first = all(_came_well_before(review, sample.reviews[indexes[other]]) for other in others)
            yield index, _evidence(1 + len(others), is_ring, is_first, passages(review.text, shared))


def _threshold(size: int, foreign: bool, distinctive: bool) -> float:
    # The thresholds were set on English, so other languages get the strictest. A plain text takes one more
    # match than a distinctive one.
    counted = 2 if foreign else size if distinctive else size - 1
    return float(FITTED["copy_thresholds"].get(str(counted), math.inf))


def _came_well_before(review: Review, other: Review) -> bool:
    return bool(review.date and other.date and (other.date - review.date).days > _RULES["original_days"])


def _evidence(size: int, is_ring: bool, is_first: bool, highlights: Sequence[str]) -> Evidence:
    # The first may be a real review that others copied, so it gets one verdict less than they do.
    if is_first and size == 2:
        return Evidence("copied_later", 0, "A later review here is very like this one.", Strength.NOTE)
    text = f"It says the same as {_OTHERS[size]} here, in much the same words."
    if is_first:
        text += " It came first, so it may be the original."
    strength = Strength.CONCLUSIVE if is_ring and not is_first else Strength.SUBSTANTIAL
    return Evidence("near_copy", _RULES["weight"] + size - 2, text, strength, COPYING, highlights)
