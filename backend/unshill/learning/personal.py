"""A detector with the user's layer on top."""

import dataclasses
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from unshill.learning.features import marks
from unshill.learning.layer import Layer, LearningError
from unshill.models.detector import Detector, TextScore


def personalised(shipped: Detector, layer_file: Path) -> Detector:
    return PersonalDetector(shipped, layer_file) if stamp(layer_file) else shipped


def stamp(layer_file: Path) -> tuple[int, int] | None:
    """Changes whenever the file does, in any process. None when there is none."""
    try:
        status = layer_file.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns


class PersonalDetector(Detector):
    """Shares the shipped detector's state, so a new layer needs no model to be loaded again."""

    def __init__(self, shipped: Detector, layer_file: Path) -> None:
        self._shipped = shipped
        try:
            layer = Layer.load(layer_file)
            self.unused_because = layer.misfit(self.calibration.version, self._engine)
        except LearningError as error:
            self.unused_because = str(error)
        self._layer = None if self.unused_because else layer

    def __getattr__(self, name: str) -> Any:
        return getattr(self._shipped, name)

    @property
    def version(self) -> str:
        return self._shipped.version + (f"+{self._layer.version}" if self._layer else "")

    @property
    def notice(self) -> str | None:
        return " ".join(filter(None, (self._shipped.notice, self.unused_because))) or None

    def score(self, normalised: Sequence[str]) -> list[TextScore]:
        scores, layer = self._shipped.score(normalised), self._layer
        if layer is None:
            return scores
        # Where the SVM stands in for the transformer, its scores are not those that the layer was checked on.
        within_reach = {
            index: score.log_odds
            for index, score in enumerate(scores)
            if score.log_odds is not None
            and score.log_odds >= layer.floor
            and score.engine.startswith(layer.family)
        }
        marked = marks(self.svm.vocabulary, [normalised[index] for index in within_reach])
        adjusted = layer.adjusted(np.array(list(within_reach.values())), marked)
        for index, log_odds in zip(within_reach, adjusted.tolist(), strict=True):
            scores[index] = dataclasses.replace(scores[index], log_odds=log_odds)
        return scores
