"""The one place where evidence becomes a probability and a verdict."""

import dataclasses
from collections.abc import Sequence

from unshill.core.reviews import Judgement, Review, Verdict, reason
from unshill.judging.campaigns.members import Part
from unshill.judging.evidence import Evidence, logit, sigmoid
from unshill.judging.signals.ai_text import AI_WRITTEN, dated_log_odds
from unshill.judging.weights import ASSUMED
from unshill.models.detector import TextScore

_RULES = ASSUMED["judge"]
_PRIOR = logit(_RULES["planted_alone"])
_PROVEN_AI = 0.99
_STYLE_DENIES_AI = ("no_ai_signs", "ai_unsure", "little_text", "too_short")
_PLACES = {"against": 0, "neutral": 1, "for": 2}


def judge(review: Review, score: TextScore, evidence: Sequence[Evidence], part: Part | None) -> Judgement:
    """A review is planted on its own, by its own evidence, or as part of a campaign."""
    ranked = sorted(evidence, key=lambda found: -found.weight)
    # Findings of copying have one cause, so only the strongest counts.
    copying = [found.weight for found in ranked if found.kind == "copying"]
    probability = sigmoid(_PRIOR + sum([found.weight for found in ranked]) - sum(copying[1:]))
    reasons = [found.reason for found in ranked if found.reason]
    ring = next((told.group for told in reasons if told.group), None)
    if part:
        if part.reason:
            reasons.insert(0 if part.probability > probability else 1, part.reason)
        probability += (1 - probability) * part.probability
    reasons.sort(key=lambda told: _PLACES[told.leaning])
    verdict = _verdict(probability, ranked, bool(part and part.in_rush))
    has_grounds = verdict != "not_judged" or part or any(found.weight for found in ranked)

    ai_log_odds = dated_log_odds(score, review)
    ai_probability = None if ai_log_odds is None else round(sigmoid(ai_log_odds), 6)
    if proven := any(found.proves_ai for found in ranked):
        ai_probability = max(ai_probability or 0, _PROVEN_AI)
        reasons = [told for told in reasons if told.code not in _STYLE_DENIES_AI]
    return Judgement(
        fake_probability=round(probability, 6) if has_grounds else None,
        ai_probability=ai_probability,
        ai_written=proven or any(told.code == AI_WRITTEN for told in reasons),
        verdict=verdict,
        reasons=reasons,
        engine=score.engine,
        highlights=_highlights(ranked),
        language=score.language,
        ring=ring,
        burst=part.reason.group if part and part.reason else None,
    )


def corrected(judgement: Judgement, fake: bool) -> Judgement:
    """The user has the last word. What was found stays listed, so that they can think again."""
    return dataclasses.replace(
        judgement,
        verdict="likely_fake" if fake else "no_signs",
        fake_probability=float(fake),
        reasons=[
            reason("marked_fake", "against") if fake else reason("marked_not_fake", "for"),
            *judgement.reasons,
        ],
        highlights=judgement.highlights if fake else [],
    )


def is_clear(evidence: Sequence[Evidence], judgement: Judgement) -> bool:
    """Whether nothing counts against the review, not even a trait that a campaign might have."""
    return all(found.in_campaign <= _RULES["clear_up_to"] for found in evidence) and all(
        told.leaning != "against" for told in judgement.reasons
    )


def _verdict(probability: float, evidence: Sequence[Evidence], in_rush: bool) -> Verdict:
    if probability <= 0.5:
        return "no_signs" if any(found.could_tell for found in evidence) else "not_judged"
    kinds = len({found.kind for found in evidence if found.kind}) + in_rush
    corroborated = kinds > 1 or any(found.conclusive for found in evidence)
    return "likely_fake" if corroborated and probability >= _RULES["likely_fake_from"] else "suspicious"


def _highlights(ranked: Sequence[Evidence]) -> list[str]:
    """Every passage, except those that a stronger finding has already covered."""
    shown: list[str] = []
    for found in ranked:
        if found.highlights:
            covered = "\0".join(shown)
            shown += [passage for passage in dict.fromkeys(found.highlights) if passage not in covered]
    return shown
