"""Fits how alike two rewordings are, against how alike two people's reviews of one product are."""

import random
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from unshill.judging.copying.comparable import own_words
from unshill.judging.copying.likeness import Likeness
from unshill_training.evidence.data import fit_logistic, page_of
from unshill_training.evidence.rewording import STRENGTHS, reword
from unshill_training.measures import threshold_for

_ROUNDS = 5
_SHARES = (0.8, 0.2)  # of rewrites by several models, and by one
_REAL_REVIEWS_REACHING = 0.001
# Added to that level, by size of group: two people echo each other far more easily than four.
_MARGINS = {2: 4.0, 3: 2.5, 4: 0.7}
_NO_MATCH = -10.0

Weights = Mapping[str, float]


def _comparable(texts: Iterable[str], rarity: Weights) -> list[list[str]]:
    return [words for text in texts if (words := own_words(text, rarity=rarity))]


def fit_likeness(
    listings: Sequence[list[str]], rewrites: Sequence[Sequence[list[str]]], rarity: Weights
) -> Weights:
    rng = random.Random(0)
    pool = [text for texts in listings for text in texts if text]
    rows, labels = [], []
    for texts in [*listings] * _ROUNDS:
        source, strength = rng.choice(pool), rng.choice(list(STRENGTHS.values()))
        reworded = [reword(source, strength, rng.choice(pool), rng) for _ in range(4)]
        for planted in (reworded, rng.sample(rng.choice(rng.choices(rewrites, _SHARES)[0]), 4)):
            ring, real = _comparable(planted, rarity), _comparable(page_of(texts, rng), rarity)
            ones, others = np.triu_indices(len(ring + real), 1)
            features = Likeness(ring + real, rarity).features(ones, others)
            for pair in np.flatnonzero((ones < len(ring)) == (others < len(ring))):
                rows.append({name: float(values[pair]) for name, values in features.items()})
                labels.append(bool(ones[pair] < len(ring)))
    return fit_logistic(rows, labels)


def fit_thresholds(listings: Sequence[list[str]], rarity: Weights, weights: Weights) -> Weights:
    rng = random.Random(0)
    cohesions: dict[int, list[float]] = {size: [] for size in _MARGINS}
    for texts in [*listings, *(page_of(texts, rng) for texts in [*listings] * _ROUNDS)]:
        words = _comparable(texts, rarity)
        groups = Likeness(words, rarity).groups(weights) if words else {}
        for index in range(len(words)):
            found = {len(group): cohesion for group, cohesion in groups.get(index, [])}
            for size, values in cohesions.items():
                values.append(found.get(size, _NO_MATCH))
    return {
        str(size): round(threshold_for(values, _REAL_REVIEWS_REACHING) + _MARGINS[size], 2)
        for size, values in cohesions.items()
    }
