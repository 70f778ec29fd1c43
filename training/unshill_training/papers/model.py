"""A system with its preprocessing, and how one is kept on disk."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import skops.io

from unshill.core.arrays import Floats, Mask
from unshill.core.reviews import Review
from unshill_training.papers.preprocess import clean
from unshill_training.papers.system import Curve, Sample, System

# Unlike a pickle, a kept model cannot name code outside these.
_TRUSTED = ("unshill_training.papers.", "sklearn.", "xgboost.", "scipy.sparse.", "numpy.dtype")


@dataclass
class Model:
    system: System
    steps: tuple[str, ...] = ()

    def _samples(self, reviews: Sequence[Review]) -> list[Sample]:
        return [Sample(review.text, clean(review.text, self.steps), review.rating) for review in reviews]

    def fit(self, reviews: Sequence[Review], fake: Mask, checkpoint: Path) -> Curve:
        return self.system.fit(self._samples(reviews), fake, checkpoint) or Curve()

    def score(self, reviews: Sequence[Review]) -> Floats:
        return np.asarray(self.system.score(self._samples(reviews)), float)

    def save(self, path: Path) -> None:
        unfinished = path.with_suffix(".part")
        skops.io.dump(self, unfinished)
        unfinished.replace(path)


def load(path: Path) -> Model:
    named = skops.io.get_untrusted_types(file=path)
    model: Model = skops.io.load(path, trusted=[name for name in named if name.startswith(_TRUSTED)])
    return model
