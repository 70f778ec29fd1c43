"""Which texts use which keys, such as word stems. Arrays answer for a whole listing at once."""

import numpy as np

from unshill.core.arrays import Floats, Ints, distinct, run_starts

_CLUES = 40
_NEIGHBOURS = 5
_CANDIDATES = 6
_WINDOW = np.delete(np.arange(-_NEIGHBOURS, _NEIGHBOURS + 1), _NEIGHBOURS)
_VOTE_BITS = (_CLUES * len(_WINDOW)).bit_length()
# Small steps stay in the processor's cache, and keep the memory of a huge listing down.
_TEXTS_AT_ONCE = 128
_PAIRS_AT_ONCE = 1024


class Usage:
    def __init__(self, owners: Ints, keys: Ints, texts: int) -> None:
        """Text `owners[i]` uses `keys[i]`. Both are numbered from 0."""
        self._texts, self._span = texts, int(keys.max(initial=0)) + 1
        self.owners, self.keys = np.divmod(distinct(owners * self._span + keys), self._span)
        self.users = np.bincount(self.keys)
        # From here on only keys with two users or more count, and they go by their rank, rarest first.
        self._by_rank = np.argsort(self.users, kind="stable")
        shared = self.users[self.keys] > 1
        self._uses = np.sort(self.owners[shared] * self._span + np.argsort(self._by_rank)[self.keys[shared]])
        self._sharers, self._ranks = np.divmod(self._uses, self._span)
        self._counts = np.bincount(self._sharers, minlength=texts)
        self._starts = self._counts.cumsum() - self._counts

    def in_common(self, ones: Ints, others: Ints, weights: Floats | None = None) -> Floats:
        """For each pair of texts, how many keys both use, or the sum of those keys' weights."""
        swapped = self._counts[ones] > self._counts[others]
        shorter, longer = np.where(swapped, others, ones), np.where(swapped, ones, others)
        totals = np.zeros(len(ones))
        for start in range(0, len(ones), _PAIRS_AT_ONCE):
            step = slice(start, start + _PAIRS_AT_ONCE)
            counts = self._counts[shorter[step]]
            pairs = np.arange(len(counts)).repeat(counts)
            offsets = self._starts[shorter[step]] - counts.cumsum() + counts
            ranks = self._ranks[np.arange(len(pairs)) + offsets[pairs]]
            wanted = longer[step][pairs] * self._span + ranks
            found = self._uses.take(self._uses.searchsorted(wanted), mode="clip") == wanted
            weighed = None if weights is None else weights[self._by_rank[ranks[found]]]
            totals[step] = np.bincount(pairs[found], weighed, len(counts))
        return totals

    def closest(self) -> tuple[Ints, Ints]:
        """Pairs each text with the few that share most of its rarer keys, at a fixed cost for each text."""
        lineup, places = self._lineup_and_clues()
        # Long texts share words with everything. The number after the last text's stands for nobody.
        sizes = np.append(np.bincount(self.owners, minlength=self._texts), np.inf)
        ones, others = [], []
        for start in range(0, self._texts, _TEXTS_AT_ONCE):
            clues = places[start : start + _TEXTS_AT_ONCE]
            nearby = lineup[clues[..., None] + _WINDOW].reshape(len(clues), -1)
            votes = np.sort(nearby << _VOTE_BITS | np.arange(nearby.shape[1]))
            voted = votes >> _VOTE_BITS
            firsts = np.flatnonzero(run_starts(voted))
            counts = np.diff(firsts, append=votes.size)
            # A tie goes to the text that a rarer key voted for.
            lateness = (votes.take(firsts) % 2**_VOTE_BITS + 1) * 1e-12
            closeness = np.zeros(votes.size)
            closeness[firsts] = counts * counts / sizes[voted.take(firsts)] - lateness
            table = closeness.reshape(votes.shape)
            least = np.partition(table, -_CANDIDATES)[:, -_CANDIDATES, None]
            rows, columns = np.nonzero(table >= least.clip(min=1e-9))
            ones.append(rows + start)
            others.append(voted[rows, columns])
        return np.concatenate(ones), np.concatenate(others)

    def _lineup_and_clues(self) -> tuple[Ints, Ints]:
        """Each key's users in a line, with nobody between keys, and each text's places in that line.

        Only a text's rarest keys are its clues. Where it has too few, its place is among nobody.
        """
        places = np.empty_like(self._uses)
        places[np.argsort(self._ranks * self._texts + self._sharers)] = np.arange(len(places))
        places += (self._ranks + 2) * _NEIGHBOURS + 1
        lineup = np.full(places.max(initial=_NEIGHBOURS) + _NEIGHBOURS + 1, self._texts)
        lineup[places] = self._sharers
        nth = np.arange(len(places)) - self._starts[self._sharers]
        clues = np.full((self._texts, _CLUES), _NEIGHBOURS)
        clues[self._sharers[nth < _CLUES], nth[nth < _CLUES]] = places[nth < _CLUES]
        return lineup, clues
