"""A detector with the user's layer on top."""

import dataclasses
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from unshill.learning.features import marks
from unshill.learning.layer import Layer, LearningError, can_adjust
from unshill.models.detector import Detector, Sensitivity, TextScore


def stamp(layer_file: Path) -> tuple[int, int] | None:
    """Changes whenever the file does, in any process. None when there is none."""
    try:
        status = layer_file.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns


class PersonalDetector:
    """A `Scorer`. It shares the shipped detector, so a new layer needs no model to be loaded again."""

    def __init__(self, shipped: Detector, layer_file: Path) -> None:
        self.shipped = shipped
        self.has_layer = stamp(layer_file) is not None
        self.is_outdated = False
        self.unused_because: str | None = None
        self._layer: Layer | None = None
        if self.has_layer:
            try:
                layer = Layer.load(layer_file)
                self.is_outdated = layer.model != shipped.calibration.version
                self.unused_because = layer.misfit(shipped.calibration.version, shipped.engine)
                self._layer = None if self.unused_because else layer
            except LearningError as error:
                self.unused_because = str(error)

    @property
    def version(self) -> str:
        return self.shipped.version + (f"+{self._layer.version}" if self._layer else "")

    @property
    def notice(self) -> str | None:
        return " ".join(filter(None, (self.shipped.notice, self.unused_because))) or None

    def threshold(self, sensitivity: Sensitivity = "standard") -> float:
        return self.shipped.threshold(sensitivity)

    def phrases(self, texts: Sequence[str]) -> list[list[str]]:
        return self.shipped.phrases(texts)

    def score(self, normalised: Sequence[str], written: Sequence[str] | None = None) -> list[TextScore]:
        scores, layer = self.shipped.score(normalised, written), self._layer
        if layer is None:
            return scores
        # Where the SVM stands in for the transformer, its scores are not those that the layer was checked on.
        within_reach = {
            index: score.log_odds
            for index, score in enumerate(scores)
            if score.log_odds is not None
            and can_adjust(score)
            and score.log_odds >= layer.floor
            and score.engine.startswith(layer.family)
        }
        marked = marks(self.shipped.svm.vocabulary, [normalised[index] for index in within_reach])
        adjusted = layer.adjusted(np.array(list(within_reach.values())), marked)
        for index, log_odds in zip(within_reach, adjusted.tolist(), strict=True):
            scores[index] = dataclasses.replace(scores[index], log_odds=log_odds)
        return scores
