"""Runs the text model and every signal over reviews, and hands what they find to the judge."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Literal, NamedTuple

from unshill.core.reviews import Judgement, Listing, Review
from unshill.core.text import normalise
from unshill.judging.campaigns.members import Part, find_parts
from unshill.judging.campaigns.search import find_campaigns
from unshill.judging.evidence import NOWHERE, Elsewhere, Evidence, Reading, Sample, Signal
from unshill.judging.identity import first_appearances
from unshill.judging.judge import corrected, is_clear, judge
from unshill.judging.signals import (
    ai_text,
    brevity,
    chatbot_leftovers,
    contradiction,
    copies,
    incentive,
    profile,
    purchase,
    rating_gap,
    reposted,
    reviewer_circles,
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
    reposted.find: "review",
    profile.find: "review",
    reviewer_circles.find: "listing",
    brevity.find: "listing",
    rating_gap.find: "listing",
    purchase.find: "review",
    incentive.find: "review",
    contradiction.find: "review",
}
_OF_ONE_REVIEW = [signal for signal, scope in SIGNALS.items() if scope == "review"]
_OF_SOME_SITES: dict[Signal, SiteEvidence] = {
    profile.find: "accounts",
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
        written = [review.text for review in reviews]
        texts = list(map(normalise, written))
        return list(map(Reading, texts, self._scorer.score(texts, written)))

    def judge_apart(
        self, reviews: Sequence[Review], readings: Sequence[Reading], elsewhere: Elsewhere = NOWHERE
    ) -> list[Judgement]:
        """Reviews that belong to no listing."""
        sample = self._sample(reviews, readings, None, elsewhere)
        return _judge_each(sample, _gather(sample, _OF_ONE_REVIEW), {})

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
        evidence = _gather(sample, signals)
        campaigns = list(find_campaigns(sample.reviews, evidence, listing))
        judged = _judge_each(sample, evidence, find_parts(sample, campaigns))
        clear = {place for place, found in enumerate(evidence) if is_clear(found, judged[place])}
        overruled = {places[firsts[row]]: fake for row, fake in corrections.items()}
        for place, fake in overruled.items():
            judged[place] = corrected(judged[place], fake)
        # A campaign that the user has ruled on, review by review, is no longer an open question.
        still_open = (
            c for c in campaigns if any(overruled.get(n, True) for n in c.reviews[c.planted > 0.2].tolist())
        )
        probability = max((campaign.probability for campaign in still_open), default=0)
        every = [
            judged[places[first]] if row == first else _for_repeat(judged[places[first]], reviews[row])
            for row, first in enumerate(firsts)
        ]
        return JudgedListing(
            every, summarise(sample.reviews, judged, listing, clear.union(overruled), probability)
        )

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


def _gather(sample: Sample, signals: Iterable[Signal]) -> list[list[Evidence]]:
    evidence: list[list[Evidence]] = [[] for _ in sample.reviews]
    for signal in signals:
        for index, found in signal(sample):
            evidence[index].append(found)
    return evidence


def _judge_each(sample: Sample, evidence: list[list[Evidence]], parts: Mapping[int, Part]) -> list[Judgement]:
    return list(
        map(judge, sample.reviews, sample.text_scores, evidence, map(parts.get, range(len(evidence))))
    )
