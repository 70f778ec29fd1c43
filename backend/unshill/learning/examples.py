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
        return self.label == "ai"

    def weight(self, log_odds: float, thresholds: dict[Sensitivity, float]) -> float:
        """How much it teaches, given its shipped score."""
        if self.label in ("ai", "human"):
            return 1
        # A customer's own account is by a person, unless it reads as a chatbot's. "Fake" names no writer.
        if self.label == "not_fake" and (log_odds < thresholds["standard"] or self.predates_ai):
            return _HONESTY_WEIGHT
        return 0
