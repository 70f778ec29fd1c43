"""Runs a detector over rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from unshill.core.arrays import Floats, Mask
from unshill.models.detector import Detector
from unshill_training.measures import Rate, rate

Column = dict[str, Rate]
_AT_ONCE = 500


@dataclass(frozen=True)
class Scored:
    """One system's scores: minus infinity for a text it did not judge, NaN for one it was not given."""

    scores: Floats
    threshold: float

    def rates(self, groups: Mapping[str, Mask]) -> Column:
        """The share flagged in each group that has scores."""
        given = {name: self.scores[group & ~np.isnan(self.scores)] for name, group in groups.items()}
        return {name: rate(scores >= self.threshold) for name, scores in given.items() if len(scores)}


def score(detector: Detector, normalised: Sequence[str], written: Sequence[str] = ()) -> tuple[Floats, Mask]:
    """The log-odds, and which texts the transformer read."""
    parts = [slice(start, start + _AT_ONCE) for start in range(0, len(normalised), _AT_ONCE)]
    results = [result for part in parts for result in detector.score(normalised[part], written[part])]
    log_odds = [-np.inf if result.log_odds is None else result.log_odds for result in results]
    return np.array(log_odds), np.array([result.engine != "svm" for result in results], bool)
