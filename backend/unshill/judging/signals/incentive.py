"""The reviewer says that they got something in return. Saying so is honest, so it is a neutral label."""

import re

from unshill.core.reviews import reason
from unshill.judging.evidence import Evidence, Findings, Sample
from unshill.judging.words import passages_of

INCENTIVE = "incentive"

_REVIEW = r"(?:review|opinion|feedback|evaluation)"
_GOT = r"(?:rec[ei]{2}v(?:ed?|ing)|got|given|sent|provided|supplied|gift(?:ed|ing)|offered|purchased|bought)"
_FREEBIE = r"(?:free|discount(?:ed)?|complimentary|no (?:cost|charge)|reduced (?:price|cost)|sample|arc)"
_DISCLOSURE = re.compile(
    rf"\bin (?:exchange|return) (?:for|of) (?:[\w,']+ ){{0,5}}{_REVIEW}"
    rf"|\b{_GOT}\b.{{0,90}}\bfor (?:[\w&]+,? ){{0,3}}"
    rf"(?:honest|unbiased),? (?:\w+ ){{0,2}}{_REVIEW}"
    rf"|\b{_GOT}\b.{{0,50}}\b{_FREEBIE}\b.{{0,40}}"
    r"\b(?:for|to) (?:(?:an?|my|test|and|testing|write|give|provide|honest|unbiased) ){0,4}review\b"
    r"|\b(?:review was )?collected as part of a promotion",
    re.IGNORECASE,
)
# A denial, or a customer who tells of a seller's offer.
_NOT_TAKEN = re.compile(
    r"(?:\bnot|n'?t|\bnever|\bnor) (?:\w+ ){0,2}"
    r"(?:rec[ei]{2}v|get|got|given|paid|offered|compensated|written)"
    r"|\bno (?:compensation|discount|payment|incentive|free)|\b(?:offer(?:s|ing)|refused|declined|bribe)"
    r"|\boffered\b.*\b(?:(?:5|five)[ -]star|positive|good review|gift card)"
    r"|\b(?:other|these|those) review(?:er)?s\b",
    re.IGNORECASE,
)
# Looking for these first is far quicker than running the pattern on every review.
_CUES = ("review", "opinion", "feedback", "evaluation", "promotion")
_SENTENCE_END = re.compile(r"(?:(?<=[.!?])|(?<=\.\])) ")
_SMALL_PRINT = re.compile(
    r"\b(?:opinions?|unbiased|honest|disclos\w+|disclaimer|obligat\w+)\b", re.IGNORECASE
)


def _sentences_with_cue(normalised: str) -> list[str]:
    if not _has_cue(normalised):
        return []
    return [sentence for sentence in _SENTENCE_END.split(normalised) if _has_cue(sentence)]


def _has_cue(text: str) -> bool:
    return any(map(text.lower().__contains__, _CUES))


def disclosure(normalised: str) -> str | None:
    for sentence in _sentences_with_cue(normalised):
        if (match := _DISCLOSURE.search(sentence)) and not _NOT_TAKEN.search(sentence):
            return match[0]
    return None


def without_disclosure(normalised: str) -> str:
    """Disclosures follow a set form, so reviews that share one are not copies of each other."""
    if not any(map(_DISCLOSURE.search, _sentences_with_cue(normalised))):
        return normalised
    sentences = _SENTENCE_END.split(normalised)
    return " ".join(part for part in sentences if not (_DISCLOSURE.search(part) or _SMALL_PRINT.search(part)))


def find(sample: Sample) -> Findings:
    for index, (review, text) in enumerate(zip(sample.reviews, sample.texts, strict=True)):
        if not review.vine and (said := disclosure(text)):
            yield index, Evidence(0, reason(INCENTIVE), highlights=passages_of(review.text, said))
