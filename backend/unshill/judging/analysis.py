"""Runs the text model and every signal over reviews, and hands what they find to the judge."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Literal, NamedTuple

from unshill.core.reviews import Judgement, Listing, Review
from unshill.core.text import normalise
from unshill.judging.evidence import NOWHERE, Elsewhere, Evidence, Reading, Sample, Signal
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
from unshill.judging.site_evidence import SiteEvidence, applies
from unshill.judging.summary import Summary, summarise
from unshill.models.detector import Scorer, Sensitivity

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
_OF_SOME_SITES: dict[Signal, SiteEvidence] = {
    profile.find: "accounts",
    account_bursts.find: "accounts",
    purchase.find: "purchase",
}


class JudgedListing(NamedTuple):
    judgements: list[Judgement]
    summary: Summary


class Analyser:
    def __init__(self, scorer: Scorer, sensitivity: Sensitivity = "standard") -> None:
        self._scorer = scorer
        self._sensitivity: Sensitivity = sensitivity

    def read(self, reviews: Sequence[Review]) -> list[Reading]:
        texts = [normalise(review.text) for review in reviews]
        return list(map(Reading, texts, self._scorer.score(texts)))

    def judge_apart(
        self, reviews: Sequence[Review], readings: Sequence[Reading], elsewhere: Elsewhere = NOWHERE
    ) -> list[Judgement]:
        """Reviews that belong to no listing."""
        return _judge_sample(
            self._sample(reviews, readings, None, elsewhere), [*_OF_ONE_REVIEW, reposted.find]
        )

    def judge_listing(
        self,
        reviews: Sequence[Review],
        listing: Listing | None = None,
        *,
        readings: Sequence[Reading] | None = None,
        elsewhere: Elsewhere = NOWHERE,
        corrections: Mapping[int, bool] = MappingProxyType({}),
    ) -> JudgedListing:
        """Rows that repeat a review share its judgement.

        `corrections`: by index, whether the user says that the review is fake.
        """
        readings = self.read(reviews) if readings is None else readings
        firsts = first_appearances(reviews)
        places = {first: place for place, first in enumerate(dict.fromkeys(firsts))}
        copies = {places[firsts[row]]: found for row, found in elsewhere.copies.items()}
        sample = self._sample(
            [reviews[row] for row in places],
            [readings[row] for row in places],
            listing,
            dataclasses.replace(elsewhere, copies=copies),
        )
        signals = [s for s in SIGNALS if s not in _OF_SOME_SITES or applies(_OF_SOME_SITES[s], listing)]
        judged = _judge_sample(sample, signals)
        for place, fake in {places[firsts[row]]: fake for row, fake in corrections.items()}.items():
            judged[place] = corrected(judged[place], fake)
        every = [
            judged[places[first]] if row == first else _for_repeat(judged[places[first]], reviews[row])
            for row, first in enumerate(firsts)
        ]
        return JudgedListing(every, summarise(sample.reviews, judged, listing))

    def _sample(
        self,
        reviews: Sequence[Review],
        readings: Sequence[Reading],
        listing: Listing | None,
        elsewhere: Elsewhere,
    ) -> Sample:
        return Sample(
            reviews=reviews,
            texts=[reading.text for reading in readings],
            text_scores=[reading.score for reading in readings],
            ai_threshold=self._scorer.threshold(self._sensitivity),
            ai_phrases=self._scorer.phrases,
            listing=listing,
            elsewhere=elsewhere,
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
