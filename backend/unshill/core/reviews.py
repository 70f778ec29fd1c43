"""What goes into the judge, and what comes out."""

from dataclasses import dataclass, field
from typing import Any, Literal

from unshill_scraper import Listing, Review

__all__ = ["FLAGGED", "Judgement", "Listing", "Reason", "Review", "Verdict"]

Verdict = Literal["likely_fake", "suspicious", "no_signs", "not_judged"]
FLAGGED: tuple[Verdict, ...] = ("likely_fake", "suspicious")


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
