"""The one place where evidence becomes a probability and a verdict."""

import dataclasses
import math
from collections.abc import Sequence

from unshill.core.reviews import Judgement, Reason, Verdict
from unshill.judging.evidence import Evidence, Strength, logit, sigmoid
from unshill.judging.signals.ai_text import AI_WRITTEN
from unshill.judging.weights import ASSUMED

MARKED_FAKE = "marked_fake"

_RULES = ASSUMED["judge"]
_PRIOR = logit(_RULES["prior"])


def judge(evidence: Sequence[Evidence], ai_log_odds: float | None, engine: str) -> Judgement:
    ranked = sorted(evidence, key=lambda found: (found.strength, found.weight), reverse=True)
    verdict = _verdict(ranked)
    log_odds = _PRIOR + sum(found.weight for found in ranked)
    return Judgement(
        fake_probability=None if verdict == "not_judged" else _shown(sigmoid(log_odds), verdict),
        ai_probability=None if ai_log_odds is None else round(sigmoid(ai_log_odds), 6),
        ai_written=any(found.code == AI_WRITTEN for found in ranked),
        verdict=verdict,
        reasons=[Reason(found.code, found.text) for found in ranked if found.text],
        engine=engine,
        highlights=_highlights(ranked),
    )


def corrected(judgement: Judgement, fake: bool) -> Judgement:
    """The user has the last word. What was found stays listed, so that they can think again."""
    if fake:
        reasons = [Reason(MARKED_FAKE, "You marked this review as fake."), *judgement.reasons]
        return dataclasses.replace(judgement, verdict="likely_fake", fake_probability=1.0, reasons=reasons)
    reasons = [Reason("marked_not_fake", "You marked this review as not fake."), *judgement.reasons]
    return dataclasses.replace(
        judgement, verdict="no_signs", fake_probability=0.0, ai_written=False, reasons=reasons, highlights=[]
    )


def _verdict(ranked: Sequence[Evidence]) -> Verdict:
    strongest = ranked[0].strength if ranked else Strength.NOTE
    if strongest == Strength.NOTE:
        return "not_judged"
    if strongest < Strength.SUBSTANTIAL:
        return "no_signs"
    kinds = {found.kind or found.code for found in ranked if found.strength >= Strength.SUPPORTING}
    return "likely_fake" if strongest == Strength.CONCLUSIVE or len(kinds) > 1 else "suspicious"


def _highlights(ranked: Sequence[Evidence]) -> list[str]:
    """Every passage, except those that a stronger finding has already covered."""
    shown: list[str] = []
    for found in ranked:
        if found.highlights:
            covered = "\0".join(shown)
            shown += [passage for passage in dict.fromkeys(found.highlights) if passage not in covered]
    return shown


def _shown(probability: float, verdict: Verdict) -> float:
    """Keeps the number within the verdict's range. Squeezing, unlike clipping, keeps the order."""
    if verdict == "no_signs":
        ceiling: float = _RULES["no_signs_below"]
        return round(ceiling * math.tanh(probability / ceiling), 6)
    low, high = _RULES[verdict]
    return round(float(low + (high - low) * probability), 6)
