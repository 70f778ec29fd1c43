"""What a retraining found, for the command line and the admin page alike."""

from typing import Literal

from pydantic import BaseModel, computed_field

from unshill.models.calibration import Sensitivity

Outcome = Literal[
    "accepted", "more_false_flags", "no_better", "nothing_to_learn", "too_few", "labels_look_wrong"
]

FEWEST_EXAMPLES = 12

_MESSAGES: dict[Outcome, str] = {
    "accepted": "False flags did not rise, so the new personal layer took effect.",
    "more_false_flags": "The new layer would flag more people, so nothing was changed.",
    "no_better": "The new layer did worse on your held-out examples, so nothing was changed.",
    "nothing_to_learn": "There is nothing to learn from yet, so nothing was changed. "
    "Give a file of reviews labelled ai or human, or mark some as not fake.",
    "too_few": f"A layer takes at least {FEWEST_EXAMPLES} usable examples, in a file or as corrections, "
    "so nothing was changed.",
    "labels_look_wrong": "Many of these labels say the opposite of what the text shows, "
    "so nothing was changed. Check that ai and human have not been swapped.",
}


class Comparison(BaseModel):
    """How many reviews of a held-out group are flagged: with the shipped model, and with the new layer."""

    name: str
    reviews: int
    flagged: dict[Sensitivity, tuple[int, int]]

    @property
    def rose(self) -> bool:
        return any(after > before for before, after in self.flagged.values())

    @property
    def change(self) -> int:
        return sum(after - before for before, after in self.flagged.values())


class Report(BaseModel):
    outcome: Outcome
    comparisons: list[Comparison] = []
    taught: int = 0
    held_out: int = 0
    unused: int = 0
    stored: int = 0
    warnings: list[str] = []

    @computed_field  # type: ignore[prop-decorator]
    @property
    def message(self) -> str:
        return _MESSAGES[self.outcome]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def basis(self) -> str:
        return (
            f"Labels and corrections: {self.taught:,} learned from, {self.held_out:,} held out, "
            f"{self.unused:,} that say nothing about AI writing. Stored reviews used: {self.stored:,}."
        )
