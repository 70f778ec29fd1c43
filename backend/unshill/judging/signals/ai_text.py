"""Text that reads as machine-written, bearing in mind when it was posted.

Ordinary buyers use chatbots too, so this says little of one review, and much of several together.
"""

import datetime
import math

from unshill.core.reviews import Review, reason
from unshill.core.text import word_count
from unshill.judging.evidence import Evidence, Findings, Kind, Sample, logit
from unshill.judging.weights import ASSUMED, BACKGROUND
from unshill.models.detector import TextScore

AI_WRITTEN = "ai_written"
CHATBOTS_FROM = datetime.date(2022, 12, 1)
LIVE_RATE = 0.05  # what the text model's odds assume

_RULES = ASSUMED["ai_text"]
_PEOPLE_IN_CAMPAIGN = ASSUMED["campaigns"]["traits"]["machine"]["lacking"]
_USE_BY_YEAR = {int(year): share for year, share in BACKGROUND["chatbot_use"].items()}
_FIRST_YEAR, _LAST_YEAR = min(_USE_BY_YEAR), max(_USE_BY_YEAR)
_SOUNDS_LIKE = logit(_RULES["mention_above"])
_FIRST_GENERATORS = datetime.date(2020, 1, 1)
_UNREAD = {
    cause: Evidence(0, reason(cause)) for cause in ("too_short", "not_english", "translated", "cut_short")
}
_FLAGGED, _UNSURE, _TOO_OLD, _LITTLE = map(reason, (AI_WRITTEN, "ai_unsure", "predates_ai", "little_text"))
_PLAIN = reason("no_ai_signs")


def dated_log_odds(score: TextScore, review: Review) -> float | None:
    """The odds that a machine wrote the text. The model's own odds are for a review posted today."""
    if score.log_odds is None or review.altered:
        return None
    if review.date is None or review.date >= CHATBOTS_FROM:
        return score.log_odds
    log_odds: float = score.log_odds + _RULES["before_chatbots"]
    return (
        log_odds if review.date >= _FIRST_GENERATORS else min(log_odds, float(_RULES["ceiling_before_2020"]))
    )


def likelihood_ratio(log_odds: float) -> float:
    """How much likelier the text is from a machine than from a person."""
    return math.exp(min(log_odds, 20)) * (1 - LIVE_RATE) / LIVE_RATE


def sounds_like_machine(sample: Sample, index: int) -> bool:
    log_odds = dated_log_odds(sample.text_scores[index], sample.reviews[index])
    return log_odds is not None and log_odds > _SOUNDS_LIKE


def _evidence(log_odds: float, date: datetime.date | None, is_short: bool) -> Evidence:
    usual = _USE_BY_YEAR[min(max(date.year, _FIRST_YEAR), _LAST_YEAR) if date else _LAST_YEAR]
    if is_short:
        usual *= _RULES["short_chatbot_use"]  # few buyers ask a chatbot for one line
    ratio = likelihood_ratio(log_odds)
    if_honest = usual * ratio + 1 - usual
    alone, in_campaign = (
        math.log((machines * ratio + 1 - machines) / if_honest)
        for machines in (_RULES["times_usual_if_planted"] * usual, 1 - _PEOPLE_IN_CAMPAIGN)
    )
    kind: Kind | None = "machine" if log_odds > _SOUNDS_LIKE else None
    return Evidence(alone, None, kind, could_tell=True, trait="machine", in_campaign=in_campaign)


def _words(sample: Sample, index: int) -> int:
    if sample.text_scores[index].language in ("en", None):
        return sample.texts[index].count(" ") + 1
    return word_count(sample.reviews[index].text)


def find(sample: Sample) -> Findings:
    flagged: dict[int, Evidence] = {}
    for index, (review, score) in enumerate(zip(sample.reviews, sample.text_scores, strict=True)):
        log_odds = dated_log_odds(score, review)
        if log_odds is None or score.log_odds is None:
            altered = review.altered and ("cut_short" if review.altered == "cut" else "translated")
            yield index, _UNREAD[altered or score.skipped or "too_short"]
            continue
        is_short = _words(sample, index) < _RULES["short_words"]
        found = _evidence(log_odds, review.date, is_short)
        if log_odds >= sample.ai_threshold and (review.date is None or review.date >= _FIRST_GENERATORS):
            found.reason, flagged[index] = _FLAGGED, found
            continue
        if score.log_odds >= sample.ai_threshold:
            found.reason = _TOO_OLD
        else:
            found.reason = _UNSURE if found.kind else _LITTLE if is_short else _PLAIN
        yield index, found
    if flagged:
        highlights = sample.ai_phrases([sample.reviews[index].text for index in flagged])
        for (index, found), phrases in zip(flagged.items(), highlights, strict=True):
            found.highlights = phrases
            yield index, found
