"""Decides which texts the models can judge at all."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from unshill.models.ngrams import RARE_WORD, Tokens, Vocabulary

Skip = Literal["too_short", "not_english"]

MIN_WORDS = 15
# A language identifier takes over a second and 100 MB to load, and the real question is narrower: are these
# words that the models know? English reviews draw most of their words from the commonest few thousand.
_COMMON_WORDS = 4000
_MIN_COMMON_SHARE = 0.6
_MIN_CHARACTERS_TO_TELL = 40


def skip_reasons(normalised: Sequence[str], batch: Tokens, vocabulary: Vocabulary) -> list[Skip | None]:
    is_word = vocabulary.is_word[batch.ids]
    is_common = is_word & (batch.ids > RARE_WORD) & (batch.ids <= _COMMON_WORDS)
    words = np.bincount(batch.text_index, is_word, batch.text_count)
    foreign = np.bincount(batch.text_index, is_common, batch.text_count) < _MIN_COMMON_SHARE * words
    return [
        "not_english"
        if is_foreign and len(text) >= _MIN_CHARACTERS_TO_TELL
        else "too_short"
        if is_foreign or count < MIN_WORDS
        else None
        for text, is_foreign, count in zip(normalised, foreign.tolist(), words.tolist(), strict=True)
    ]
