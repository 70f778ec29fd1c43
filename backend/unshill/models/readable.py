"""Decides which texts the models can judge at all."""

import re
from collections.abc import Container, Sequence
from itertools import repeat
from typing import Literal

import numpy as np

from unshill.core.text import tidy, word_count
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


def readability(
    normalised: Sequence[str],
    written: Sequence[str],
    batch: Tokens,
    vocabulary: Vocabulary,
    other_languages: Container[str | None],
) -> list[tuple[Skip | None, str | None]]:
    """Why each text cannot be judged, if it cannot, and its language, if that can be told."""
    is_word = vocabulary.is_word[batch.ids]
    is_common = is_word & (batch.ids > RARE_WORD) & (batch.ids <= _COMMON_WORDS)
    words = np.bincount(batch.text_index, is_word, batch.text_count)
    common = np.bincount(batch.text_index, is_common, batch.text_count) / words.clip(min=1)
    return list(
        map(_readability, normalised, written, words.tolist(), common.tolist(), repeat(other_languages))
    )


def _readability(
    text: str, written: str, words: float, common: float, other_languages: Container[str | None]
) -> tuple[Skip | None, str | None]:
    # Numbers count towards the length, but do not make a text by themselves.
    long_enough = words > MIN_WORDS / 2 and text.count(" ") + 1 >= MIN_WORDS
    if common < (_SURE_SHARE if words >= _FEW_WORDS else _SURE_SHARE_OF_FEW):
        # Japanese has no spaces, so only its own script shows its length.
        long_as_written = long_enough or (not written.isascii() and word_count(tidy(written)) >= MIN_WORDS)
        if not words or not (long_as_written or len(text) >= _MIN_CHARACTERS_TO_TELL):
            return "too_short", None
        if (language := _language(text, written, words, common)) != "en":
            if language not in other_languages:
                return "not_english", language
            return None if long_as_written else "too_short", language
    return None if long_enough else "too_short", "en" if words >= _MIN_WORDS_TO_TELL else None


def _language(text: str, written: str, words: float, common: float) -> str | None:
    small_words = len(_ONLY_ENGLISH.findall(text.lower()))
    if common >= _LEAST_SHARE and small_words >= max(_ONLY_ENGLISH_WORDS, _ONLY_ENGLISH_SHARE * words):
        return "en"
    from unshill.models.language import identify

    language = identify(written)
    if language == "en" and common < _LEAST_SHARE:
        return None
    # It is seldom confident of a few words, and then the common words decide.
    return language or ("en" if common >= 0.5 else None)
