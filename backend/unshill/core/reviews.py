"""What goes into the judge, and what comes out."""

import datetime
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

Verdict = Literal["likely_fake", "suspicious", "no_signs", "not_judged"]
FLAGGED: tuple[Verdict, ...] = ("likely_fake", "suspicious")


class Review(BaseModel):
    """One review. `None` always means unknown, never zero or no."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False)

    text: str
    id: str | None = None
    item: str | None = None
    title: str | None = None
    rating: float | None = Field(default=None, ge=1, le=5)
    date: datetime.date | None = None
    verified: bool | None = None
    vine: bool | None = None
    reviewer_reviews: int | None = Field(default=None, ge=0, le=10**9)
    reviewer_friends: int | None = Field(default=None, ge=0, le=10**9)


@dataclass(frozen=True, slots=True)
class Reason:
    code: str
    text: str


@dataclass(frozen=True, slots=True)
class Judgement:
    fake_probability: float | None
    ai_probability: float | None
    ai_written: bool
    verdict: Verdict
    reasons: list[Reason]
    engine: str
    # Exact passages of the review's text that the reasons rest on.
    highlights: list[str] = field(default_factory=list)

    def as_dict(self) -> dict[str, Any]:
        """`dataclasses.asdict` copies deeply, and takes longer than judging does."""
        reasons = [{"code": reason.code, "text": reason.text} for reason in self.reasons]
        return {name: getattr(self, name) for name in self.__match_args__} | {"reasons": reasons}
