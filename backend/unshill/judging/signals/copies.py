"""Reviews of one listing that say the same thing in much the same words."""

import math
from statistics import fmean, median_high

from unshill.core.languages import Language
from unshill.core.reviews import Review, reason
from unshill.judging.copying.comparable import comparable_texts, is_distinctive, rarity_of
from unshill.judging.copying.likeness import Likeness
from unshill.judging.copying.rings import join_rings
from unshill.judging.evidence import Evidence, Findings, Sample
from unshill.judging.signals.ai_text import sounds_like_machine
from unshill.judging.weights import ASSUMED, FITTED
from unshill.judging.words import passages, phrases

_RULES = ASSUMED["copies"]
_NO_MATCH: tuple[float, list[int]] = (-math.inf, [])


def find(sample: Sample) -> Findings:
    if len(sample.reviews) < 2:
        return
    for language, texts in comparable_texts(sample).items():
        if len(texts) > 1:
            yield from _among(sample, texts, language)


def _among(sample: Sample, texts: dict[int, list[str]], language: Language | None) -> Findings:
    matches = _matches(sample, texts, language)
    rings = join_rings(group for margin, group in matches.values() if margin > 0)
    for index, (margin, (_, *others)) in matches.items():
        review = sample.reviews[index]
        highlights = passages(
            review.text, {phrase for other in others for phrase in phrases(texts[other], 3)}
        )
        weight = _RULES["at_threshold"] + min(margin, _RULES["conclusive_margin"])
        # The first may be a real review that others copied.
        is_first = all(_came_well_before(review, sample.reviews[other]) for other in others)
        if margin <= 0:
            told = reason("resembles", "against", others=len(others))
            yield (
                index,
                Evidence(
                    0 if is_first else _RULES["below_threshold"] + 2 * margin, told, highlights=highlights
                ),
            )
            continue
        ring = rings[index]
        group = sample.group_id("ring", ring[0])
        if is_first and len(ring) == 2:
            yield index, Evidence(0, reason("copied_later", group=group))
        else:
            told = reason(
                "near_copy.first" if is_first else "near_copy", "against", group, others=len(ring) - 1
            )
            conclusive = len(others) > 1 and margin >= _RULES["conclusive_margin"] and not is_first
            weight = min(weight, _RULES["original"]) if is_first else weight
            yield index, Evidence(weight, told, "copying", conclusive, highlights=highlights)


def _matches(
    sample: Sample, texts: dict[int, list[str]], language: Language | None
) -> dict[int, tuple[float, list[int]]]:
    """For each review that resembles others: its best group's margin over the threshold, and that group."""
    indexes, words = list(texts), list(texts.values())
    matches = {}
    for place, groups in Likeness(words, rarity_of(language)).groups(FITTED["likeness"]).items():
        distinctive = is_distinctive(words[place], language)
        options = []
        for group, cohesion in groups:
            margin = cohesion - _threshold(len(group), language, distinctive)
            # Only a little: a chatbot also gives honest buyers of one product much the same review.
            if len(group) > 2 and all(sounds_like_machine(sample, indexes[member]) for member in group):
                margin += _RULES["all_by_machine"]
            if len({sample.reviews[indexes[member]].rating for member in group} - {None}) > 1:
                margin += _RULES["mixed_stars"]  # a ring leans one way
            if margin > _RULES["weighed_from"]:
                margin -= _same_subject([words[member] for member in group])
                options.append((min(margin, _RULES["conclusive_margin"]), len(group), group))
        if options and (best := max(options))[0] > _RULES["weighed_from"]:
            matches[indexes[place]] = best[0], [indexes[member] for member in best[2]]
    # A text that is a little like everything is no ring by itself: most of its group must match too.
    return {
        index: (margin if backing > 0 else min(margin, backing), group)
        for index, (margin, group) in matches.items()
        if (backing := median_high(matches.get(other, _NO_MATCH)[0] for other in group[1:])) > _NO_MATCH[0]
    }


def _same_subject(texts: list[list[str]]) -> float:
    """How much of a group's likeness may come from its subject alone.

    Short reviews of a narrow product name the same few things. Only copies join them up the same way.
    """
    own, *others = (set(phrases(words, 3)) for words in texts)
    verbatim = len(own & set().union(*others)) / len(own)
    rules, size = _RULES["same_subject"], str(len(texts))
    shortness = 1 - fmean(map(len, texts)) / rules["words"][size]
    return float(rules["most"] * max(shortness, 0) * max(1 - verbatim / rules["verbatim"][size], 0))


def _threshold(size: int, language: Language | None, distinctive: bool) -> float:
    # A language whose stock phrases are unknown gets the strictest. A plain text takes one more match than a
    # distinctive one.
    counted = 2 if language is None else size if distinctive else size - 1
    return float(FITTED["copy_thresholds"].get(str(counted), math.inf))


def _came_well_before(review: Review, other: Review) -> bool:
    return bool(review.date and other.date and (other.date - review.date).days > _RULES["original_days"])
