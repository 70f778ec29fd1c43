"""Fits one SVM on character n-grams for all the other languages."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.model_selection import KFold

from unshill.core.arrays import Floats
from unshill.models.ngrams import CHARACTERS
from unshill.models.svm import Svm
from unshill_training.text_model.corpus import Row
from unshill_training.text_model.linear import fit, learn_features, vectorise

_MIN_NGRAM_COUNT = 10
_MACHINES_PER_PERSON = 0.5


def _fit(vectors: csr_matrix, rows: Sequence[Row]) -> tuple[Floats, Floats]:
    # Machines weigh alike beside the people of each language and subject, or those would become signs.
    sizes = Counter((row.language, row.domain, row.human) for row in rows)
    weight = [
        1
        if row.human
        else _MACHINES_PER_PERSON
        * sizes[row.language, row.domain, True]
        / sizes[row.language, row.domain, False]
        for row in rows
    ]
    return fit(vectors, np.array([not row.human for row in rows]), np.array(weight)[:, None])


def train(rows: Sequence[Row]) -> Svm:
    vocabulary, features = learn_features(rows, CHARACTERS, _MIN_NGRAM_COUNT)
    return Svm(vocabulary, features, *_fit(vectorise(vocabulary, features, [row.text for row in rows]), rows))


def unseen_margins(rows: Sequence[Row], folds: int = 3) -> Floats:
    """Each row's margin from an SVM that never saw it."""
    vectors = vectorise(*learn_features(rows, CHARACTERS, _MIN_NGRAM_COUNT), [row.text for row in rows])
    margins = np.empty((len(rows), 1))
    for seen, unseen in KFold(folds, shuffle=True, random_state=0).split(vectors):
        weights, bias = _fit(vectors[seen], [rows[index] for index in seen])
        margins[unseen] = vectors[unseen] @ weights.T + bias
    return margins
