"""Asaad's baseline: three fixed rules, of which two must agree."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from unshill.core.arrays import Floats, Mask
from unshill_training.papers.lexicon import polarity
from unshill_training.papers.preprocess import words
from unshill_training.papers.system import Sample

# The paper's list is missing from its text. It names the first three elsewhere.
_KEYWORDS = {"amazing", "best", "perfect", "awesome", "excellent", "incredible", "love", "recommend", "worst"}


def _votes(sample: Sample) -> int:
    found = words(sample.text)
    mismatch = sample.rating is not None and 2 <= sample.rating <= 3 and abs(polarity(sample.text)) >= 0.9
    odd_length = not 10 <= len(found) <= 500
    return mismatch + odd_length + (sum(word in _KEYWORDS for word in found) > 2)


@dataclass
class Rules:
    def fit(self, samples: Sequence[Sample], fake: Mask, checkpoint: Path) -> None:
        pass

    def score(self, samples: Sequence[Sample]) -> Floats:
        return np.array([_votes(sample) - 1.5 for sample in samples])
