"""Unshill's own text detector as one more system. It is not trained again."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import numpy as np

from unshill.core.arrays import Floats, Mask
from unshill.core.text import normalise
from unshill.models.detector import Detector
from unshill_training.papers.system import Sample
from unshill_training.text_model.scoring import score

_NOT_JUDGED = -100


@cache
def _detector() -> Detector:
    return Detector("auto")


@dataclass
class Shipped:
    version: str = field(default_factory=lambda: Detector("svm").version)  # new weights, new run

    def fit(self, samples: Sequence[Sample], fake: Mask, checkpoint: Path) -> None:
        pass

    def score(self, samples: Sequence[Sample]) -> Floats:
        log_odds, _ = score(_detector(), [normalise(sample.cleaned) for sample in samples])
        return np.asarray(np.maximum(log_odds - _detector().threshold(), _NOT_JUDGED))
