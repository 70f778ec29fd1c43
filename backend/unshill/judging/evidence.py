"""What a signal is given, and what it gives back."""

import math
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum

from unshill.core.reviews import Review
from unshill.models.detector import TextScore


@dataclass(frozen=True, slots=True)
class ListingFacts:
    """What the site says of the listing as a whole. `star_shares` maps 1 to 5 stars to shares of 0 to 1."""

    average: float | None = None
    rating_count: int | None = None
    star_shares: Mapping[int, float] | None = None


@dataclass(slots=True)
class Sample:
    """The distinct reviews seen of one listing. The sequences run in parallel."""

    reviews: Sequence[Review]
    texts: Sequence[str]  # normalised
    text_scores: Sequence[TextScore]
    ai_threshold: float
    ai_phrases: Callable[[Sequence[str]], list[list[str]]]
    facts: ListingFacts
    seen_elsewhere: Collection[int]
    comparable: dict[int, list[str]] | None = None  # kept by `comparable_texts` for the next signal that asks

    def is_foreign(self, index: int) -> bool:
        return self.text_scores[index].skipped == "not_english"


class Strength(IntEnum):
    NOTE = 0  # too little to call the review judged
    WEAK = 1  # moves the probability, never the verdict
    SUPPORTING = 2  # flags nothing by itself, but can be the second kind of evidence
    SUBSTANTIAL = 3
    CONCLUSIVE = 4


@dataclass(slots=True)
class Evidence:
    code: str
    weight: float  # log-odds; negative speaks for the review
    text: str | None  # None when there is nothing worth telling
    strength: Strength = Strength.WEAK
    # Findings of one kind share a cause, so they do not corroborate each other. By default, the code.
    kind: str = ""
    highlights: Sequence[str] = ()


Findings = Iterable[tuple[int, Evidence]]
Signal = Callable[[Sample], Findings]


def sigmoid(log_odds: float) -> float:
    return 1 / (1 + math.exp(min(-log_odds, 700)))


def logit(probability: float) -> float:
    return math.log(probability / (1 - probability))
