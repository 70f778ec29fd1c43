"""Decides which texts the models can judge at all."""

import re
from collections.abc import Sequence
from typing import Literal

import numpy as np

from unshill.models.ngrams import RARE_WORD, Tokens, Vocabulary

Skip = Literal["too_short", "not_english"]

MIN_WORDS = 6
# Most English reviews draw most of their words from the commonest few thousand, which is far quicker to
# see than asking the identifier. A few words can do so by chance: "no", "me" and "a" are Spanish too.
_COMMON_WORDS = 4000
_SURE_SHARE, _SURE_SHARE_OF_FEW, _FEW_WORDS = 0.6, 0.7, 15
_LEAST_SHARE = 0.2  # below this the models know too little of it, whatever its language
# The identifier takes a list of Italian dishes for Italian. The small words between them tell better.
_ONLY_ENGLISH = re.compile(r"\b(?:the|and|with|we|had|this|that|then|were|they|it|but|very|our)\b")
_ONLY_ENGLISH_SHARE, _ONLY_ENGLISH_WORDS = 0.15, 2
_MIN_WORDS_TO_TELL, _MIN_CHARACTERS_TO_TELL = 3, 40


def word_count(normalised: str) -> int:
    return normalised.count(" ") + 1


def readability(
    normalised: Sequence[str], batch: Tokens, vocabulary: Vocabulary
) -> list[tuple[Skip | None, str | None]]:
    """Why each text cannot be judged, if it cannot, and "en" if it is known to be English."""
    is_word = vocabulary.is_word[batch.ids]
    is_common = is_word & (batch.ids > RARE_WORD) & (batch.ids <= _COMMON_WORDS)
    words = np.bincount(batch.text_index, is_word, batch.text_count)
    common = np.bincount(batch.text_index, is_common, batch.text_count) / words.clip(min=1)
    return list(map(_readability, normalised, words.tolist(), common.tolist()))


def _readability(text: str, words: float, common: float) -> tuple[Skip | None, str | None]:
    # Numbers count towards the length, but do not make a text by themselves.
    long_enough = word_count(text) >= MIN_WORDS and words > MIN_WORDS / 2
    if common < (_SURE_SHARE if words >= _FEW_WORDS else _SURE_SHARE_OF_FEW):
        # Japanese has no spaces, so its characters are counted.
        if not words or (not long_enough and len(text) < _MIN_CHARACTERS_TO_TELL):
            return "too_short", None
        if common < _LEAST_SHARE or not _is_english(text, words, common):
            return "not_english", None
    return None if long_enough else "too_short", "en" if words >= _MIN_WORDS_TO_TELL else None


def _is_english(text: str, words: float, common: float) -> bool:
    if len(_ONLY_ENGLISH.findall(text.lower())) >= max(_ONLY_ENGLISH_WORDS, _ONLY_ENGLISH_SHARE * words):
        return True
    from unshill.models.language import identify

    language = identify(text)
    # It is seldom confident of a few words, and then the common words decide.
    return language == "en" or (language is None and common >= 0.5)
