"""People's reviews, as features and shipped scores, that a personal layer must not flag more often."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

import numpy as np

from unshill.core.arrays import Floats
from unshill.learning.features import Marks
from unshill.models.detector import WEIGHTS, Engine

FILE_NAME = "guard.npz"

# Engines of one family share their thresholds, so one layer serves them all.
Family = Literal["svm", "transformer"]


def family(engine: Engine) -> Family:
    return "svm" if engine == "svm" else "transformer"


@dataclass(frozen=True)
class ProtectedPeople:
    model: str  # the calibration's version
    marks: Marks
    log_odds: dict[Family, Floats]

    @classmethod
    def load(cls, weights: Path = WEIGHTS) -> Self:
        with np.load(weights / FILE_NAME) as arrays:
            return cls(
                str(arrays["model"]),
                np.unpackbits(arrays["marks"], axis=1).astype(bool),
                {"svm": arrays["svm"], "transformer": arrays["transformer"]},
            )

    def save(self, weights: Path) -> None:
        np.savez_compressed(
            weights / FILE_NAME,
            model=self.model,
            marks=np.packbits(self.marks, axis=1),
            svm=self.log_odds["svm"],
            transformer=self.log_odds["transformer"],
        )
