"""Runs the text model and every signal over reviews, and hands what they find to the judge."""

import dataclasses
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Literal

from unshill.core.reviews import Judgement, Review
from unshill.core.text import normalise
from unshill.judging.evidence import Evidence, ListingFacts, Sample, Signal
from unshill.judging.identity import first_appearances
from unshill.judging.judge import corrected, judge
from unshill.judging.signals import (
    account_bursts,
    ai_text,
    chatbot_leftovers,
    contradiction,
    copies,
    date_bursts,
    incentive,
    profile,
    purchase,
    rating_gap,
    reposted,
    shared_phrases,
)
from unshill.models.detector import Detector, Sensitivity, TextScore

__all__ = ["Analyser", "ListingFacts"]

# What each signal looks at. Rows that belong to no listing meet only those that look at one review.
SIGNALS: dict[Signal, Literal["review", "listing"]] = {
    ai_text.find: "review",
    chatbot_leftovers.find: "review",
    copies.find: "listing",
    shared_phrases.find: "listing",
    reposted.find: "listing",
    profile.find: "review",
    account_bursts.find: "listing",
    date_bursts.find: "listing",
    rating_gap.find: "listing",
    purchase.find: "review",
    incentive.find: "review",
    contradiction.find: "review",
}
_OF_ONE_REVIEW = [signal for signal, scope in SIGNALS.items() if scope == "review"]
_NO_FACTS = ListingFacts()


class Analyser:
    def __init__(self, detector: Detector, sensitivity: Sensitivity = "standard") -> None:
        self._detector = detector
        self._sensitivity: Sensitivity = sensitivity

    def judge_rows(self, reviews: Sequence[Review]) -> list[Judgement]:
        """Rows that share an `item` are one listing, and a row without one stands alone."""
        texts = [normalise(review.text) for review in reviews]
        scores = self._detector.score(texts)
        listings: defaultdict[str, list[int]] = defaultdict(list)
        for index, review in enumerate(reviews):
            listings[review.item or ""].append(index)
        alone = listings.pop("", [])
        sample = self._sample(alone, reviews, texts, scores)
        judged = dict(zip(alone, _judge_sample(sample, _OF_ONE_REVIEW), strict=True))
        for rows in listings.values():
            judged |= self._judge(rows, reviews, texts, scores, _NO_FACTS, (), {})
        return [judged[index] for index in range(len(reviews))]

    def judge_listing(
        self,
        reviews: Sequence[Review],
        facts: ListingFacts | None = None,
        *,
        text_scores: Sequence[TextScore] | None = None,
        seen_elsewhere: Collection[int] = (),
        corrections: Mapping[int, bool] = MappingProxyType({}),
    ) -> list[Judgement]:
        """`seen_elsewhere`: indexes whose text is stored under another review id on another listing.

        `corrections`: by index, whether the user says that the review is fake.
        """
        texts = [normalise(review.text) for review in reviews]
        scores = self._detector.score(texts) if text_scores is None else text_scores
        rows = range(len(reviews))
        judged = self._judge(rows, reviews, texts, scores, facts or _NO_FACTS, seen_elsewhere, corrections)
        return [judged[index] for index in rows]

    def _judge(
        self,
        rows: Sequence[int],
        reviews: Sequence[Review],
        texts: Sequence[str],
        scores: Sequence[TextScore],
        facts: ListingFacts,
        seen_elsewhere: Collection[int],
        corrections: Mapping[int, bool],
    ) -> dict[int, Judgement]:
        """Judges the given rows as one listing. Rows that repeat a review share its judgement."""
        firsts = first_appearances([reviews[row] for row in rows])
        original = {row: rows[first] for row, first in zip(rows, firsts, strict=True)}
        distinct = [row for row in rows if original[row] == row]
        elsewhere = {original[row] for row in seen_elsewhere}
        sample = self._sample(distinct, reviews, texts, scores)
        sample.facts = facts
        sample.seen_elsewhere = [index for index, row in enumerate(distinct) if row in elsewhere]
        judged = dict(zip(distinct, _judge_sample(sample, SIGNALS), strict=True))
        for row, fake in {original[row]: fake for row, fake in corrections.items()}.items():
            judged[row] = corrected(judged[row], fake)
        return {
            row: judged[row] if row in judged else _for_repeat(judged[original[row]], reviews[row])
            for row in rows
        }

    def _sample(
        self, rows: list[int], reviews: Sequence[Review], texts: Sequence[str], scores: Sequence[TextScore]
    ) -> Sample:
        return Sample(
            reviews=[reviews[row] for row in rows],
            texts=[texts[row] for row in rows],
            text_scores=[scores[row] for row in rows],
            ai_threshold=self._detector.threshold(self._sensitivity),
            ai_phrases=self._detector.phrases,
            facts=_NO_FACTS,
            seen_elsewhere=(),
        )


def _for_repeat(judgement: Judgement, repeat: Review) -> Judgement:
    """One id can come with two texts, if the review was edited."""
    highlights = [passage for passage in judgement.highlights if passage in repeat.text]
    return dataclasses.replace(judgement, highlights=highlights)


def _judge_sample(sample: Sample, signals: Iterable[Signal]) -> list[Judgement]:
    evidence: list[list[Evidence]] = [[] for _ in sample.reviews]
    for signal in signals:
        for index, found in signal(sample):
            evidence[index].append(found)
    return [
        judge(found, ai_text.dated_log_odds(score, review.date), score.engine)
        for found, review, score in zip(evidence, sample.reviews, sample.text_scores, strict=True)
    ]
