"""What a signal is given, and what it gives back."""

import math
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from unshill.core.languages import ENGLISH, LANGUAGES, Language
from unshill.core.reviews import Listing, Reason, Review
from unshill.core.text import digest, tidy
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
    # Kept by `comparable_texts` for the next signal that asks.
    comparable: dict[Language | None, dict[int, list[str]]] | None = None
    _tidied: dict[int, str] = field(default_factory=dict)

    def group_id(self, sort: str, first: int) -> str:
        """Names a ring or burst after its first review, so that the name is unique in a file and stays."""
        if sort == "ring" and first in self.elsewhere.copies:
            return self.elsewhere.copies[first].ring  # it goes on outside this listing
        review = self.reviews[first]
        return f"{sort}-{digest(ascii((review.item, review.id, review.date, self.texts[first])))[:10]}"

    def language(self, index: int) -> Language | None:
        """None for a foreign one without a descriptor. A text too short to tell counts as English."""
        score = self.text_scores[index]
        if score.language is None and score.skipped == "not_english":
            return None
        return LANGUAGES.get(score.language or "en")

    def languages_to_try(self, index: int) -> Collection[Language]:
        """Whose patterns a text meets. A few words are easily taken for a neighbouring language."""
        return (ENGLISH,) if self.text_scores[index].language == "en" else LANGUAGES.values()

    def text_for(self, index: int, language: Language | None) -> str:
        """In the form that the language's patterns expect."""
        if language is ENGLISH:
            return self.texts[index]
        if index not in self._tidied:
            self._tidied[index] = tidy(self.reviews[index].text)
        return self._tidied[index]


# What the reviews of one campaign may have in common.
Trait = Literal["machine", "brief", "unverified", "new_account"]
# Findings of one kind share a cause, so they do not corroborate each other.
Kind = Literal["copying", "account", "purchase", "machine"]


@dataclass(slots=True)
class Evidence:
    weight: float  # log-odds that the review was planted on its own; negative speaks for it
    reason: Reason | None  # None when there is nothing worth telling
    kind: Kind | None = None  # only where it is strong enough to corroborate another kind
    conclusive: bool = False
    could_tell: bool = False  # it rests on something that would have shown signs, had there been any
    proves_ai: bool = False
    trait: Trait | None = None
    in_campaign: float = 0  # takes the place of `weight` in a campaign that has the trait
    highlights: Sequence[str] = ()


Findings = Iterable[tuple[int, Evidence]]
Signal = Callable[[Sample], Findings]


def sigmoid(log_odds: float) -> float:
    return 1 / (1 + math.exp(min(-log_odds, 700)))


def logit(probability: float) -> float:
    return math.log(probability / (1 - probability))
