"""Turns the models' raw outputs into log-odds, and holds the thresholds that go with them."""

from pathlib import Path
from typing import Literal, Self

import numpy as np
from pydantic import BaseModel

from unshill.core.arrays import Floats, Ints

Sensitivity = Literal["cautious", "standard", "keen"]


class Band(BaseModel):
    """The calibration for texts of one range of lengths."""

    from_words: int
    # Per output: a weight for each model's raw score, then an offset.
    weights: list[list[float]]
    offsets: list[float]
    # Points of a rising line. It flattens the tails, which claim too much of strangers, and brings this
    # band's own thresholds down to those that all bands and engines share.
    curve: list[tuple[float, float]] = []

    def straight(self, *raw_scores: Floats) -> Floats:
        by_output = (np.stack(raw_scores, axis=-1) * self.weights).sum(axis=-1) + self.offsets
        # The outputs are rival explanations of one text, so their odds add.
        total: Floats = np.logaddexp.reduce(by_output, axis=1)
        return total


class Scale(BaseModel):
    bands: list[Band]  # shortest first

    def log_odds(self, words: Ints, *raw_scores: Floats) -> Floats:
        log_odds = np.empty(len(words))
        band_index = np.searchsorted([band.from_words for band in self.bands[1:]], words, "right")
        for index, band in enumerate(self.bands):
            within = band_index == index
            straight = band.straight(*(scores[within] for scores in raw_scores))
            log_odds[within] = np.interp(straight, *np.transpose(band.curve))
        return log_odds


class Calibration(BaseModel):
    version: str
    live_rate: float
    thresholds: dict[Sensitivity, float]
    svm: Scale
    # Each combines the SVM with the transformer. Only the CPU's rounds its activations, so they differ.
    on_cpu: Scale
    on_gpu: Scale
    # The SVM settles a text whose log-odds are below this. It never accuses without the transformer.
    settled_below: float

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls.model_validate_json(path.read_bytes())
