"""A chatbot's own remarks, or a template's blanks, pasted along with the review."""

from typing import NamedTuple

from unshill.core.languages import ENGLISH, Language
from unshill.core.reviews import reason
from unshill.core.text import normalise, tidy
from unshill.judging.evidence import Evidence, Findings, Sample
from unshill.judging.signals.ai_text import CHATBOTS_FROM
from unshill.judging.weights import ASSUMED
from unshill.judging.words import passages_of

_WEIGHT = ASSUMED["chatbot_leftovers"]["weight"]


class Leftover(NamedTuple):
    passage: str
    is_remark: bool  # a person can leave a template's blank too


def leftover(text: str, language: Language = ENGLISH, chatbots_existed: bool = True) -> Leftover | None:
    """`text` is normalised for English, and tidied for any other language."""
    blanks, remarks = language.leftovers
    if ("[" in text or "{" in text or "<" in text) and (found := blanks.first_in(text)):
        return Leftover(found, False)
    if chatbots_existed:
        lowered = text.lower()
        for cue, pattern in remarks.items():
            if cue in lowered and (found := pattern.first_in(text)):
                return Leftover(found, True)
    return None


def find(sample: Sample) -> Findings:
    for index, review in enumerate(sample.reviews):
        recent = review.date is None or review.date >= CHATBOTS_FROM
        for language in sample.languages_to_try(index):
            if found := leftover(sample.text_for(index, language), language, recent):
                highlights = passages_of(review.text, found.passage)
            elif review.title:
                title = normalise(review.title) if language is ENGLISH else tidy(review.title)
                found, highlights = leftover(title, language, recent), []
            if found:
                told = reason("chatbot_leftover", "against", passage=found.passage.strip())
                yield (
                    index,
                    Evidence(_WEIGHT, told, "machine", proves_ai=found.is_remark, highlights=highlights),
                )
                break
