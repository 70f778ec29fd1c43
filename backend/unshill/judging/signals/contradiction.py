"""Five stars on a complaint, or one star on praise. Mostly a slip of the finger, so it counts for little."""

import math
from collections.abc import Mapping
from itertools import repeat

from unshill.core.languages import ENGLISH
from unshill.core.reviews import reason
from unshill.judging.evidence import Evidence, Findings, Sample
from unshill.judging.weights import ASSUMED, FITTED
from unshill.judging.words import split

# Keeps one strong word from deciding a text of three.
_EXTRA_WORDS = 5
_COMPLAINT = reason("stars_contradict_text.complaint", "against")
_PRAISE = reason("stars_contradict_text.praise", "against")


def terms(normalised: str) -> set[str]:
    """The text's words, with a negation joined to the word after it: "notgood"."""
    text = f" {normalised.lower()}".replace("n't ", " not ").replace(" not ", " not")
    return set(split(text.replace(" no ", " no").replace(" never ", " never")))


def scale(words: set[str]) -> float:
    return 1 / math.sqrt(len(words) + _EXTRA_WORDS)


def sentiment(normalised: str, lexicon: Mapping[str, float] = ENGLISH.sentiment) -> float:
    words = terms(normalised)
    return sum(map(lexicon.get, words, repeat(0.0))) * scale(words)


def contradicts(normalised: str, rating: float | None) -> bool:
    if rating == 5:
        return bool(sentiment(normalised) < FITTED["contradiction"]["complaint_below"])
    return rating == 1 and bool(sentiment(normalised) > FITTED["contradiction"]["praise_above"])


def find(sample: Sample) -> Findings:
    for index, review in enumerate(sample.reviews):
        if sample.language(index) is ENGLISH and contradicts(sample.texts[index], review.rating):
            told = _COMPLAINT if review.rating == 5 else _PRAISE
            yield index, Evidence(ASSUMED["contradiction"]["weight"], told)
