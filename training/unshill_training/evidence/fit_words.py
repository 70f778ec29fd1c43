"""Fits the word tables: how rare a word is, and whether it praises or complains."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from unshill.judging.signals import contradiction
from unshill.judging.words import split, stem
from unshill_training.measures import threshold_for

Rows = Sequence[Mapping[str, Any]]

_STEMS = 6000
_TERMS = 5000
_SMALLEST_WEIGHT = 0.5
_CONTRADICTIONS = 0.002


def fit_rarity(people: Rows) -> dict[str, float]:
    return rarity_table([split(row["text"]) for row in people], _STEMS)


def rarity_table(texts: Sequence[Sequence[str]], stems: int, least_users: int = 1) -> dict[str, float]:
    users = Counter(root for words in texts for root in sorted(set(map(stem, words))))
    return {
        root: round(math.log(len(texts) / count), 1)
        for root, count in users.most_common(stems)
        if count >= least_users
    }


def fit_sentiment(people: Rows) -> dict[str, float]:
    rated = [row for row in people if row.get("rating") in (1, 2, 4, 5)]
    texts = [contradiction.terms(row["text"]) for row in rated]
    common = dict(Counter(term for terms in texts for term in sorted(terms)).most_common(_TERMS)).keys()
    vectoriser = DictVectorizer()
    features = vectoriser.fit_transform(
        dict.fromkeys(terms & common, contradiction.scale(terms)) for terms in texts
    )
    model = LogisticRegression(C=3, max_iter=500).fit(features, [row["rating"] > 3 for row in rated])
    weights = zip(vectoriser.feature_names_, model.coef_[0].tolist(), strict=True)
    return {term: round(weight, 1) for term, weight in weights if abs(weight) >= _SMALLEST_WEIGHT}


def fit_contradiction(people: Rows, lexicon: Mapping[str, float]) -> dict[str, float]:
    def scores(stars: int) -> list[float]:
        return [contradiction.sentiment(row["text"], lexicon) for row in people if row.get("rating") == stars]

    return {
        "complaint_below": round(-threshold_for([-score for score in scores(5)], _CONTRADICTIONS), 3),
        "praise_above": round(threshold_for(scores(1), _CONTRADICTIONS), 3),
    }
