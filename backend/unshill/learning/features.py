"""What the personal layer sees of a text."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from unshill.core.arrays import Floats
from unshill.models.ngrams import RARE_WORD, Vocabulary

Marks = NDArray[np.bool_]

BUCKETS = 512
# Rarer words tell what a review is about, and a layer that learned a topic would accuse its shoppers.
_COMMON_TOKENS = 1000
_HASH_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def marks(vocabulary: Vocabulary, normalised: Sequence[str]) -> Marks:
    """Per text, the buckets that its common tokens hash to. Order, repeats and all other words are lost."""
    batch = vocabulary.read(normalised)
    common = (batch.ids > RARE_WORD) & (batch.ids <= _COMMON_TOKENS)
    buckets = (batch.ids[common].astype(np.uint64) * _HASH_MULTIPLIER >> 40) % BUCKETS
    marked = np.zeros((batch.text_count, BUCKETS), bool)
    marked[batch.text_index[common], buckets] = True
    return marked


def vectors(marked: Marks) -> Floats:
    unit_length: Floats = marked / np.sqrt(marked.sum(axis=1, keepdims=True).clip(min=1))
    return unit_length
