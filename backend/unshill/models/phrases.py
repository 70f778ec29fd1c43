"""Finds the passages of a text that raise the SVM's score most."""

import re

import numpy as np

from unshill.models.ngrams import LONGEST_NGRAM, Tokens
from unshill.models.svm import Svm
from unshill.text import normalise

_PHRASE_WORDS = 4
_WORDS_PER_PHRASE_SHOWN = 20
_MOST_PHRASES = 5


def telling_phrases(svm: Svm, text: str) -> list[str]:
    words = list(re.finditer(r"\S+", text))
    if len(words) < _PHRASE_WORDS:
        return []
    # Reading word by word keeps each token's place in the original text.
    by_word = svm.vocabulary.read([normalise(word[0]) for word in words])
    whole = Tokens(by_word.ids, np.zeros_like(by_word.ids), 1)
    weights = svm.weights[svm.margins(whole).argmax()]

    push = np.zeros(len(words))
    for length in range(1, LONGEST_NGRAM + 1):
        index, starts = svm.features.find(whole, length)
        # An n-gram counts once however often it occurs, so its occurrences share its weight.
        _, inverse, repeats = np.unique(index, return_inverse=True, return_counts=True)
        share = weights[index] * svm.features.idf[index] / repeats[inverse] / length
        for offset in range(length):
            np.add.at(push, by_word.text_index[starts + offset], share)

    strength = np.convolve(push, np.ones(_PHRASE_WORDS), "valid")
    chosen: list[int] = []
    while len(chosen) < min(_MOST_PHRASES, 1 + len(words) // _WORDS_PER_PHRASE_SHOWN) and strength.max() > 0:
        chosen.append(start := int(strength.argmax()))
        strength[max(start - _PHRASE_WORDS + 1, 0) : start + _PHRASE_WORDS] = 0
    return [text[words[start].start() : words[start + _PHRASE_WORDS - 1].end()] for start in sorted(chosen)]
