"""The interface that every compared system has."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from unshill.core.arrays import Floats, Mask


@dataclass(frozen=True, slots=True)
class Sample:
    text: str  # as it was written
    cleaned: str  # after the chosen preprocessing
    rating: float | None


@dataclass
class Curve:
    """A network's loss as it learns, in points of (epochs done, loss)."""

    training: list[tuple[float, float]] = field(default_factory=list)
    validation: list[tuple[float, float]] = field(default_factory=list)
    earlier_seconds: float = 0  # of processor time, before an interruption


class System(Protocol):
    """A dataclass whose repr names every setting: a kept run is reused only while that is unchanged."""

    def fit(self, samples: Sequence[Sample], fake: Mask, checkpoint: Path) -> Curve | None: ...

    def score(self, samples: Sequence[Sample]) -> Floats:
        """Above zero means fake."""
