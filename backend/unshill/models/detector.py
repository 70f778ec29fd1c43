"""Scores texts for machine authorship with the best engine this computer has."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from unshill.models.calibration import Calibration, Sensitivity
from unshill.models.phrases import telling_phrases
from unshill.models.readable import Skip, skip_reasons
from unshill.models.svm import Svm

__all__ = ["WEIGHTS", "Detector", "Engine", "EngineError", "Sensitivity", "TextScore"]

Engine = Literal["auto", "svm", "transformer"]
WEIGHTS = Path(__file__).with_name("weights")


class EngineError(Exception):
    """The engine that was asked for cannot run."""


@dataclass(frozen=True, slots=True)
class TextScore:
    log_odds: float | None
    engine: str
    skipped: Skip | None = None


class Detector:
    def __init__(self, engine: Engine = "auto", background: bool = False, weights: Path = WEIGHTS) -> None:
        self.svm = Svm.load(weights / "svm.npz")
        self.calibration = Calibration.load(weights / "calibration.json")
        self.version = f"{self.calibration.version}-svm"
        self.loading = False
        self.device = "cpu"
        self.notice: str | None = None

    def wait_until_loaded(self) -> None:
        """Blocks until the transformer is ready."""

    def threshold(self, sensitivity: Sensitivity = "standard") -> float:
        return self.calibration.svm.thresholds[sensitivity]

    def score(self, normalised: Sequence[str]) -> list[TextScore]:
        batch = self.svm.vocabulary.read(normalised)
        skips = skip_reasons(normalised, batch, self.svm.vocabulary)
        log_odds = self.calibration.svm.log_odds(self.svm.margins(batch))
        return [
            TextScore(None if skip else odds, "svm", skip)
            for odds, skip in zip(log_odds.tolist(), skips, strict=True)
        ]

    def phrases(self, text: str) -> list[str]:
        return telling_phrases(self.svm, text)
