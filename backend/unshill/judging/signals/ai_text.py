"""Text that reads as machine-written, bearing in mind when it was posted."""

import datetime

from unshill.judging.evidence import Evidence, Findings, Sample, Strength, logit, sigmoid
from unshill.judging.weights import ASSUMED
from unshill.models.detector import TextScore

AI_WRITTEN = "ai_written"
CHATBOTS_FROM = datetime.date(2022, 12, 1)

_WEIGHTS = ASSUMED["ai_text"]
_PRIOR = logit(ASSUMED["judge"]["prior"])
_FIRST_GENERATORS = datetime.date(2020, 1, 1)
_SKIPPED = {
    "too_short": "The text is too short to tell who or what wrote it.",
    "not_english": "The text does not seem to be in English, the only language Unshill can judge.",
}


def dated_log_odds(score: TextScore, date: datetime.date | None) -> float | None:
    """The odds that a machine wrote the text. The model's own odds are for a review posted today."""
    if score.log_odds is None or date is None or date >= CHATBOTS_FROM:
        return score.log_odds
    log_odds: float = score.log_odds + _WEIGHTS["before_chatbots"]
    return log_odds if date >= _FIRST_GENERATORS else min(log_odds, float(_WEIGHTS["ceiling_before_2020"]))


def _weight(ai_probability: float) -> float:
    # Human-sounding text rules out only the machine-written share of fakes, so it can clear little.
    honest = (1 - min(ai_probability, 0.9999)) * (1 - _WEIGHTS["other_fakes"])
    return logit(1 - honest) - _PRIOR


def find(sample: Sample) -> Findings:
    flagged: dict[int, float] = {}
    for index, (review, score) in enumerate(zip(sample.reviews, sample.text_scores, strict=True)):
        log_odds = dated_log_odds(score, review.date)
        if log_odds is None or score.log_odds is None:
            cause = score.skipped or "too_short"
            yield index, Evidence(cause, 0, _SKIPPED[cause], Strength.NOTE)
            continue
        probability = sigmoid(log_odds)
        weight = _weight(probability)
        if log_odds >= sample.ai_threshold and (review.date is None or review.date >= _FIRST_GENERATORS):
            flagged[index] = weight
        elif score.log_odds >= sample.ai_threshold:
            text = "The style is like an AI's, but the review dates from before AI writing tools were common."
            yield index, Evidence("predates_ai", weight, text)
        elif probability > _WEIGHTS["mention_above"]:
            text = "The style is somewhat like an AI's, but many people write this way too."
            yield index, Evidence("ai_unsure", weight, text)
        else:
            yield index, Evidence("no_ai_signs", weight, "No signs of AI writing were found in the text.")
    highlights = sample.ai_phrases([sample.reviews[index].text for index in flagged])
    for (index, weight), phrases in zip(flagged.items(), highlights, strict=True):
        text = "The text reads as AI-written."
        yield index, Evidence(AI_WRITTEN, weight, text, Strength.SUBSTANTIAL, highlights=phrases)
