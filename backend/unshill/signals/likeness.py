"""Measures how alike a listing's texts are, without comparing each with all the others."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from unshill.signals.weights import linear
from unshill.signals.words import RAREST, phrases, stem

LARGEST_GROUP = 4
# In log-odds that one text rewords the other. No group of copies holds together below this.
_UNRELATED = -3.0
_CLUES = 40
_NEIGHBOURS = 5
_CANDIDATES = 6


def _rarity_here(rarity: float, users: int, texts: int) -> float:
    """The product's own words are rare elsewhere and common here, so sharing them means less.

    A ring makes its words common too, so the first few users are free, and half the rarity always stays.
    """
    others = users - LARGEST_GROUP - 1
    return rarity if others <= 0 else max(min(rarity, math.log((texts + 100) / others)), rarity / 2)


class Likeness:
    def __init__(
        self, texts: Sequence[Sequence[str]], rarity: Mapping[str, float], weights: Mapping[str, float]
    ) -> None:
        self._weights = weights
        self._pairs = [set(map(hash, phrases(words, 2))) for words in texts]
        self._triples = [set(map(hash, phrases(words, 3))) for words in texts]
        self._users: defaultdict[str, list[int]] = defaultdict(list)
        # For each text: its stems, and its own place among the users of each.
        self._stems: list[dict[str, int]] = []
        for index, words in enumerate(texts):
            self._stems.append({root: len(self._users[root]) for root in map(stem, set(words))})
            for root in self._stems[index]:
                self._users[root].append(index)
        self._rarity = {
            root: _rarity_here(rarity.get(root, RAREST), len(users), len(texts))
            for root, users in self._users.items()
        }
        self._mass = [math.fsum(map(self._rarity.__getitem__, stems)) for stems in self._stems]
        self._scores: dict[tuple[int, int], float] = {}

    def features(self, one: int, other: int) -> dict[str, float]:
        shared = self._stems[one].keys() & self._stems[other].keys()
        return {
            "shared_rarity": math.log1p(math.fsum(map(self._rarity.__getitem__, shared))),
            "shorter_text": math.log1p(min(self._mass[one], self._mass[other])),
            "longer_text": math.log1p(max(self._mass[one], self._mass[other])),
            "shared_pairs": math.log1p(len(self._pairs[one] & self._pairs[other])),
            "shared_triples": math.log1p(len(self._triples[one] & self._triples[other])),
        }

    def groups(self, index: int) -> Iterator[tuple[list[int], float]]:
        """This text with its one, two and three closest, and how well each of those groups holds together."""
        partners = [other for other in self._candidates(index) if self._score(index, other) > _UNRELATED]
        # In a bigger listing, chance has more tries at a match.
        luck = math.log(max(len(self._stems) / 20, 1)) / 2
        group = [index]
        while partners and len(group) < LARGEST_GROUP:
            _, closest = max((self._fit(other, group), other) for other in partners)
            partners.remove(closest)
            group = [*group, closest]
            yield group, min(self._fit(member, group) for member in group) - luck

    def _fit(self, index: int, group: Sequence[int]) -> float:
        scores = [self._score(index, other) for other in group if other != index]
        return sum(scores) / len(scores)

    def _score(self, one: int, other: int) -> float:
        key = (one, other) if one < other else (other, one)
        if key not in self._scores:
            self._scores[key] = linear(self._weights, self.features(one, other))
        return self._scores[key]

    def _candidates(self, index: int) -> list[int]:
        """The few texts that share most of this one's rarer words. Costs the same in any size of listing."""
        places = self._stems[index]
        clues = sorted((count, root) for root in places if (count := len(self._users[root])) > 1)[:_CLUES]
        votes = Counter(
            chain.from_iterable(
                self._users[root][max(places[root] - _NEIGHBOURS, 0) : places[root] + _NEIGHBOURS + 1]
                for _, root in clues
            )
        )
        del votes[index]
        # Long texts share words with everything.
        return sorted(votes, key=lambda other: -(votes[other] ** 2) / len(self._stems[other]))[:_CANDIDATES]
