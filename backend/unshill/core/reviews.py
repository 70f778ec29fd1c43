"""What goes into the judge, and what comes out."""

from dataclasses import dataclass, field
from typing import Any, Literal

from unshill.core.languages import ENGLISH, Language
from unshill.core.wording import word
from unshill_scraper import Listing, Review

__all__ = ["FLAGGED", "Direction", "Judgement", "Leaning", "Listing", "Reason", "Review", "Verdict", "reason"]

Verdict = Literal["likely_fake", "suspicious", "no_signs", "not_judged"]
FLAGGED: tuple[Verdict, ...] = ("likely_fake", "suspicious")


Leaning = Literal["against", "for", "neutral"]
Direction = Literal["boosted", "attacked"]


@dataclass(frozen=True, slots=True)
class Reason:
    code: str
    text: str
    params: dict[str, Any] = field(default_factory=dict)
    leaning: Leaning = "neutral"
    # The same for the reviews of one ring or burst.
    group: str | None = None
    key: str = ""  # the catalogue's, for wording it again in another language

    def as_dict(self, language: Language = ENGLISH) -> dict[str, Any]:
        return {
            "code": self.code,
            "text": self.text if language is ENGLISH else word(self.key, self.params, language),
            "params": self.params,
            "leaning": self.leaning,
            "group": self.group,
        }


def reason(key: str, leaning: Leaning = "neutral", group: str | None = None, **params: Any) -> Reason:
    """`key` is the catalogue's: the code and, after a dot, which of its wordings."""
    return Reason(key.partition(".")[0], word(key, params), params, leaning, group, key)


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
    language: str | None = None
    ring: str | None = None
    burst: str | None = None

    def as_dict(self, language: Language = ENGLISH) -> dict[str, Any]:
        """`dataclasses.asdict` copies deeply, and takes longer than judging does."""
        reasons = [reason.as_dict(language) for reason in self.reasons]
        return {name: getattr(self, name) for name in self.__match_args__} | {"reasons": reasons}
