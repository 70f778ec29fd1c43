"""Joins rows whose texts are the same or lightly reworded."""

from array import array
from collections.abc import Callable, Iterable
from functools import lru_cache

import numpy as np

from unshill.core.arrays import Ints, run_starts
from unshill.core.languages import Language
from unshill.judging.copying.comparable import is_distinctive, unread_words
from unshill.judging.words import Phrase, phrases

# Of the pairs of words in either text. Changing one word in five leaves about this much.
_LEAST_SHARED = 0.4


class Joined:
    """Sets of the numbers below `size`, each known by its lowest member."""

    def __init__(self, size: int) -> None:
        self._parents = array("q", range(size))

    def root(self, member: int) -> int:
        parents = self._parents
        while (parent := parents[member]) != member:
            parents[member] = parents[parent]
            member = parent
        return member

    def join(self, one: int, other: int) -> None:
        low, high = sorted((self.root(one), self.root(other)))
        self._parents[high] = low


def _word_pairs(text: str) -> tuple[frozenset[Phrase], Language]:
    words, language = unread_words(text)
    return frozenset(phrases(words, 2)), language


def _are_copies(
    first: tuple[frozenset[Phrase], Language], second: tuple[frozenset[Phrase], Language]
) -> bool:
    (one, language), (other, _) = first, second
    shared = one & other
    if len(shared) < _LEAST_SHARED * (len(one) + len(other) - len(shared)):
        return False
    return is_distinctive((word for pair in shared for word in pair), language)


def find_rings(pairs: Iterable[tuple[int, int]], text_at: Callable[[int], str], rows: int) -> list[Ints]:
    """The rows of each text that occurs more than once, in order. `pairs` are the rows worth comparing."""
    joined, in_ring = Joined(rows), np.zeros(rows, bool)
    word_pairs = lru_cache(maxsize=256)(_word_pairs)
    for one, other in pairs:
        if joined.root(one) != joined.root(other) and _are_copies(
            word_pairs(text_at(one)), word_pairs(text_at(other))
        ):
            joined.join(one, other)
            in_ring[one] = in_ring[other] = True
    members = np.flatnonzero(in_ring)
    return grouped(members, np.fromiter(map(joined.root, members.tolist()), np.int64, len(members)))


def grouped(rows: Ints, keys: Ints) -> list[Ints]:
    """The rows of each key, in their order."""
    order = keys.argsort(kind="stable")
    return np.split(rows[order], np.flatnonzero(run_starts(keys[order])))[1:]
