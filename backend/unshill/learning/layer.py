"""The personal layer, and its file in the data folder."""

import hashlib
import io
import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.lib.npyio import NpzFile

from unshill.core.arrays import Floats
from unshill.learning.features import BUCKETS, Marks, vectors
from unshill.learning.protected_people import family
from unshill.local.home import write_private
from unshill.models.detector import Engine, TextScore

FORMAT = 1
# In log-odds. The guard set checks a rise, but nothing can check a fall: it is what wrong labels can cost.
MOST_RAISED, MOST_LOWERED = 3.0, 0.5


def can_adjust(score: TextScore) -> bool:
    """Its features and its guard set are English."""
    return score.language in (None, "en")


class LearningError(Exception):
    """The message is for the user."""


@dataclass(frozen=True)
class Layer:
    model: str  # the calibration's version
    family: str
    floor: float  # lower scores are left alone: there the SVM settles a text, and it never accuses alone
    weights: Floats

    @property
    def version(self) -> str:
        return hashlib.blake2b(self.weights.tobytes(), digest_size=6).hexdigest()

    def adjusted(self, log_odds: Floats, marked: Marks) -> Floats:
        change = (vectors(marked) * self.weights).sum(axis=1).clip(-MOST_LOWERED, MOST_RAISED)
        return np.where(log_odds >= self.floor, log_odds + change, log_odds)

    def misfit(self, model: str, engine: Engine) -> str | None:
        """Why the layer may not be used with these weights and this engine."""
        if model != self.model:
            return (
                "The model has been updated. Your personal layer is not in use until the backend "
                "has fitted it again, which it does by itself."
            )
        if not self.weights.any():
            return (
                "Your personal layer was fitted again for the updated model, and is not in use because it "
                "did not pass the checks. Its labels are kept."
            )
        if family(engine) != self.family:
            return "Your personal layer was learned with another engine, and is not used with this one."
        return None

    def save(self, path: Path, labels: str, report: str) -> None:
        """The labels and the report, both JSON, share the file so that all three change at once."""
        about = json.dumps({"model": self.model, "family": self.family, "floor": self.floor})
        content = io.BytesIO()
        np.savez(
            content,
            format=FORMAT,
            weights=self.weights,
            about=np.bytes_(about.encode()),
            labels=np.bytes_(labels.encode()),
            report=np.bytes_(report.encode()),
        )
        write_private(path, content.getvalue())

    @classmethod
    def load(cls, path: Path) -> Self:
        with opened(path) as arrays:
            about, weights = (
                json.loads(arrays["about"].item()),
                arrays["weights"].reshape(BUCKETS).astype(float),
            )
            if not np.isfinite(weights).all():
                raise ValueError("weights that are not numbers")
            return cls(str(about["model"]), str(about["family"]), float(about["floor"]), weights)


@contextmanager
def opened(path: Path) -> Iterator[NpzFile]:
    try:
        with path.open("rb") as file, NpzFile(file) as arrays:
            if arrays["format"] != FORMAT:
                raise LearningError(
                    "Your personal layer was saved by another version of Unshill, and is not in use. "
                    "Retrain to replace it."
                )
            yield arrays
    except LearningError:
        raise
    except Exception as error:  # a damaged archive fails in many ways
        raise LearningError(f"{path} cannot be read, and is not in use. Retrain to replace it.") from error
