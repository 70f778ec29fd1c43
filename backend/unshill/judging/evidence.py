"""What a signal is given, and what it gives back."""

import math
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from unshill.core.reviews import Listing, Review
from unshill.models.detector import TextScore


class Reading(NamedTuple):
    """A review's text, normalised, and what the text model made of it."""

    text: str
    score: TextScore


class Copies(NamedTuple):
    ring: str  # the same for every review that has this text
    others: int


@dataclass(frozen=True, slots=True)
class Elsewhere:
    """What the rest of the user's history or file shows about the reviews being judged."""

    # By index: separate reviews, outside the listing, that have the same text.
    copies: Mapping[int, Copies] = field(default_factory=dict)
    # By `reviewer`: the other listings that they gave five stars, in a separate review.
    praised: Mapping[str, Collection[str]] = field(default_factory=dict)


NOWHERE = Elsewhere()


@dataclass(slots=True)
class Sample:
    """The distinct reviews seen of one listing. The sequences run in parallel."""

    reviews: Sequence[Review]
    texts: Sequence[str]  # normalised
    text_scores: Sequence[TextScore]
    ai_threshold: float
    ai_phrases: Callable[[Sequence[str]], list[list[str]]]
    listing: Listing | None
    elsewhere: Elsewhere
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
