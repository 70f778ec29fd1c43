"""Writes the guard set that ships beside the weights."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from unshill.learning.features import marks
from unshill.learning.protected_people import ProtectedPeople
from unshill.models.detector import Detector
from unshill_training.text_model.corpus import Row

_ROWS = 3000


def write_protected_people(human_dev_rows: Sequence[Row], weights: Path) -> None:
    """Keeps the people whom the SVM finds most machine-like: the rest are out of any layer's reach."""
    svm = Detector("svm", weights=weights)
    texts = list(dict.fromkeys(row.text for row in human_dev_rows if row.human))
    scores = zip(texts, svm.score(texts), strict=True)
    by_svm = {text: score.log_odds for text, score in scores if score.log_odds is not None}
    # In this order, every other row makes two halves that are equally hard.
    hardest = sorted(by_svm, key=lambda text: -by_svm[text])[:_ROWS]
    by_cascade = [score.log_odds for score in Detector("auto", weights=weights).score(hardest)]
    ProtectedPeople(
        svm.calibration.version,
        marks(svm.svm.vocabulary, hardest),
        {"svm": np.array([by_svm[text] for text in hardest]), "transformer": np.array(by_cascade, float)},
    ).save(weights)
