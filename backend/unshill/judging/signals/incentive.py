"""The reviewer says that they got something in return. Saying so is honest, so it is a neutral label."""

from unshill.core.languages import ENGLISH, Incentive, Language
from unshill.core.reviews import reason
from unshill.judging.evidence import Evidence, Findings, Sample
from unshill.judging.words import passages_of

INCENTIVE = "incentive"


def _sentences_with_cue(text: str, patterns: Incentive) -> list[str]:
    """Looking for the cues first is far quicker than running the patterns on every review."""
    if not _has_cue(text, patterns):
        return []
    return [sentence for sentence in patterns.sentence_end.split(text) if _has_cue(sentence, patterns)]


def _has_cue(text: str, patterns: Incentive) -> bool:
    return any(map(text.lower().__contains__, patterns.cues))


def disclosure(text: str, language: Language = ENGLISH) -> str | None:
    """`text` is normalised for English, and tidied for any other language."""
    patterns = language.incentive
    for sentence in _sentences_with_cue(text, patterns):
        if (said := patterns.disclosed.first_in(sentence)) and not patterns.not_taken.first_in(sentence):
            return said
    return None


def disclosure_in(sample: Sample, index: int) -> str | None:
    for language in sample.languages_to_try(index):
        if said := disclosure(sample.text_for(index, language), language):
            return said
    return None


def without_disclosure(text: str, language: Language) -> str:
    """Disclosures follow a set form, so reviews that share one are not copies of each other."""
    patterns = language.incentive
    if not any(map(patterns.disclosed.first_in, _sentences_with_cue(text, patterns))):
        return text
    return " ".join(
        sentence
        for sentence in patterns.sentence_end.split(text)
        if not (patterns.disclosed.first_in(sentence) or patterns.small_print.first_in(sentence))
    )


def find(sample: Sample) -> Findings:
    for index, review in enumerate(sample.reviews):
        if not review.vine and (said := disclosure_in(sample, index)):
            yield index, Evidence(0, reason(INCENTIVE), highlights=passages_of(review.text, said))
