"""Labelled texts, and what each may teach a model of authorship."""

import datetime
from dataclasses import dataclass
from typing import Literal

from unshill.core.text import digest
from unshill.judging.signals.ai_text import CHATBOTS_FROM
from unshill.models.calibration import Sensitivity

# "fake" and "not_fake" are about honesty: people write fakes, and honest shoppers use chatbots.
Label = Literal["ai", "human", "fake", "not_fake"]

_HELD_OUT_EVERY = 4
_HONESTY_WEIGHT = 0.25


def predates_ai(date: datetime.date | None) -> bool:
    return date is not None and date < CHATBOTS_FROM


@dataclass(frozen=True, slots=True)
class Example:
    text: str  # normalised
    label: Label | None = None
    predates_ai: bool = False

    @property
    def held_out(self) -> bool:
        """Follows from the text alone, so that no retraining learns from what an earlier one checked."""
        return int(digest(self.text), 16) % _HELD_OUT_EVERY == 0

    @property
    def by_machine(self) -> bool:
        return self.label in ("ai", "fake")

    def weight(self, log_odds: float, thresholds: dict[Sensitivity, float]) -> float:
        """How much it teaches, given its shipped score. Honesty counts only where the text bears it out."""
        match self.label:
            case "ai" | "human":
                return 1
            case "fake" if log_odds >= thresholds["keen"] and not self.predates_ai:
                return _HONESTY_WEIGHT
            case "not_fake" if log_odds < thresholds["cautious"] or self.predates_ai:
                return _HONESTY_WEIGHT
        return 0
