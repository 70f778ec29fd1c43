"""Turns the models' raw outputs into log-odds, and holds the thresholds that go with them."""

from pathlib import Path
from typing import Literal, Self

import numpy as np
from pydantic import BaseModel

from unshill.core.arrays import Floats

Sensitivity = Literal["cautious", "standard", "keen"]


class Scale(BaseModel):
    """Per output: a weight for each model's raw score, then an offset."""

    weights: list[list[float]]
    offsets: list[float]
    thresholds: dict[Sensitivity, float] = {}

    def log_odds(self, *raw_scores: Floats) -> Floats:
        by_output = (np.stack(raw_scores, axis=-1) * self.weights).sum(axis=-1) + self.offsets
        # The outputs are rival explanations of one text, so their odds add.
        total: Floats = np.logaddexp.reduce(by_output, axis=1)
        return total


class Calibration(BaseModel):
    version: str
    live_rate: float
    svm: Scale
    combined: Scale
    # The SVM settles a text whose log-odds are below this. It never accuses without the transformer.
    settled_below: float

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls.model_validate_json(path.read_bytes())
