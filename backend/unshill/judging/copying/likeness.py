"""Measures how alike a listing's texts are, without comparing each with all the others."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain, combinations, count

import numpy as np

from unshill.core.arrays import Floats, Ints, distinct
from unshill.judging.copying.shared_keys import Usage
from unshill.judging.weights import linear
from unshill.judging.words import RAREST, stem
from unshill.models.ngrams import Tokens

LARGEST_GROUP = 4
# In log-odds that one text rewords the other. No group of copies holds together below this.
_UNRELATED = -4.0
# Beyond this many texts, hardly any single word is rare, so pairs of words are clues too.
_LARGE_LISTING = 100

Groups = list[tuple[list[int], float]]
_Scores = dict[tuple[int, int], float]


def _numbered(words: Sequence[str]) -> tuple[list[str], Ints]:
    """The distinct words in order, and each word's place among them."""
    places = dict(zip(sorted(set(words)), count()))
    return list(places), np.fromiter(map(places.__getitem__, words), np.int64, len(words))


def _phrase_usage(words: Tokens, length: int) -> Usage:
    keys, starts = words.ngrams(length)
    _, phrases = np.unique(keys, return_inverse=True)
    return Usage(words.text_index[starts], phrases, words.text_count)


def _rarity_here(rarity: Floats, users: Ints, texts: int) -> Floats:
    """The product's own words are rare elsewhere and common here, so sharing them means less.

    A ring makes its words common too, so the first few users are free, and some rarity always stays.
    """
    others = users - LARGEST_GROUP - 1
    return np.where(others > 0, np.log((texts + 20) / others.clip(min=1)).clip(rarity / 4, rarity), rarity)


class Likeness:
    def __init__(self, texts: Sequence[Sequence[str]], rarity: Mapping[str, float]) -> None:
        self._texts = size = len(texts)
        owners = np.arange(size).repeat(list(map(len, texts)))
        vocabulary, words = _numbered(list(chain.from_iterable(texts)))
        roots, stems = _numbered(list(map(stem, vocabulary)))
        self._stems = Usage(owners, stems[words], size)
        self._pairs, self._triples = (_phrase_usage(Tokens(words, owners, size), n) for n in (2, 3))
        elsewhere = np.array([rarity.get(root, RAREST) for root in roots])
        self._rarity = _rarity_here(elsewhere, self._stems.users, size)
        self._mass = np.bincount(self._stems.owners, self._rarity[self._stems.keys], size)

    def features(self, ones: Ints, others: Ints) -> dict[str, Floats]:
        """Of each pair of texts."""
        amounts = {
            "shared_rarity": self._stems.in_common(ones, others, self._rarity),
            "shorter_text": np.minimum(self._mass[ones], self._mass[others]),
            "longer_text": np.maximum(self._mass[ones], self._mass[others]),
            "shared_pairs": self._pairs.in_common(ones, others),
            "shared_triples": self._triples.in_common(ones, others),
        }
        return {name: np.log1p(amount) for name, amount in amounts.items()}

    def groups(self, weights: Mapping[str, float]) -> dict[int, Groups]:
        """Each text that resembles others with its one, two and three closest, and each group's cohesion."""
        lookups = [self._stems, self._pairs] if self._texts > _LARGE_LISTING else [self._stems]
        ones, others = map(np.concatenate, zip(*(usage.closest() for usage in lookups), strict=True))
        alike = self._scores(ones, others, weights) > _UNRELATED
        partners: defaultdict[int, set[int]] = defaultdict(set)
        for one, other in zip(ones[alike].tolist(), others[alike].tolist(), strict=True):
            partners[one].add(other)
        if not partners:
            return {}
        circles = (sorted({one, *near}) for one, near in partners.items())
        pairs = list({pair for circle in circles for pair in combinations(circle, 2)})
        ones, others = np.array(pairs).T
        scores = dict(zip(pairs, self._scores(ones, others, weights).tolist(), strict=True))
        # In a bigger listing, chance has more tries at a match, for each further member of a group.
        luck = math.log(max(self._texts / 20, 1)) / 2
        return {one: _grown([one], near, scores, luck) for one, near in partners.items()}

    def _scores(self, ones: Ints, others: Ints, weights: Mapping[str, float]) -> Floats:
        # Texts often choose each other, and a pair is worth scoring only once.
        pairs = np.minimum(ones, others) * self._texts + np.maximum(ones, others)
        once = distinct(pairs)
        scores = linear(weights, self.features(*np.divmod(once, self._texts)))
        return np.asarray(scores[once.searchsorted(pairs)])


def _grown(group: list[int], partners: set[int], scores: _Scores, luck: float) -> Groups:
    def fit(one: int) -> float:
        known = [scores[min(one, other), max(one, other)] for other in group if other != one]
        return sum(known) / len(known)

    groups = []
    while len(group) < LARGEST_GROUP and (left := partners.difference(group)):
        group = [*group, max(left, key=lambda other: (fit(other), other))]
        groups.append((group, min(map(fit, group)) - luck * (len(group) - 1)))
    return groups
