"""Model-written reviews, and a way to judge them that does not depend on the text model's weights."""

import datetime
from functools import cache

from unshill.core.reviews import FLAGGED, Listing, Review
from unshill.core.text import normalise
from unshill.judging.analysis import Analyser
from unshill.judging.evidence import Reading
from unshill.models.detector import Detector, TextScore

SHORT_MACHINE = TextScore(-1.0, "svm")
HUMAN = TextScore(-8.0, "svm")
MACHINE = TextScore(30.0, "svm")
TOO_SHORT = TextScore(None, "svm", "too_short")
FOREIGN = TextScore(None, "svm", "not_english")

TEXTS = [
    "Had it since March and the hinge already squeaks, but it still shuts fine and pours without drips.",
    "Cord is too short so it lives next to the toaster. Quiet enough not to wake the baby upstairs.",
    "We have hard water and it furs up quickly. A splash of vinegar once a month sorts that out nicely.",
    "Replaced a plastic one that left my tea taste funny. No such trouble, and the blue light is cheerful.",
    "Heavier than it looks in the photos, which my wrist notices. Otherwise it does what a kettle should do.",
    "In the office, eleven people abuse it daily. Somehow still alive after a winter of noodles.",
    "The markings are hard to read, so I fill it by the mug. Switches off promptly at the boil.",
    "Arrived with a dent in the base and they swapped it within the week. Second one has been faultless.",
]


@cache
def detector():
    return Detector("svm")


def day(number):
    return datetime.date(2025, 1, 1) + datetime.timedelta(number)


def ordinary(**fields):
    """Eight unrelated reviews, forty days apart."""
    return [
        Review(**{"text": text, "rating": 4, "date": day(40 * n)} | fields) for n, text in enumerate(TEXTS)
    ]


def shop(site="amazon", **facts):
    return Listing("shop:1", site, "https://shop.example/1", **facts)


def judged(reviews, score=HUMAN, listing=None, **options):
    """`score` is one for all, or a list."""
    scores = score if isinstance(score, list) else [score] * len(reviews)
    readings = [Reading(normalise(review.text), own) for review, own in zip(reviews, scores, strict=True)]
    return Analyser(detector()).judge_listing(reviews, listing, readings=readings, **options)


def judge(reviews, score=HUMAN, listing=None, **options):
    return judged(reviews, score, listing, **options).judgements


def judge_one(text=TEXTS[0], score=HUMAN, **fields):
    return judge([Review(text=text, **fields)], score)[0]


def burst(days, rating=5, text="Love it", **fields):
    return [Review(text=text, rating=rating, date=day(n), **fields) for n in days]


def with_planted(planted, score=TOO_SHORT, honest=None, **options):
    """The planted reviews come first."""
    honest = ordinary(verified=True) if honest is None else honest
    scores = score if isinstance(score, list) else [score] * len(planted)
    return judged(planted + honest, scores + [HUMAN] * len(honest), **options)


def flagged(judgements):
    return [index for index, judgement in enumerate(judgements) if judgement.verdict in FLAGGED]


def codes(judgement):
    return [reason.code for reason in judgement.reasons]


def verdicts(judgements):
    return [judgement.verdict for judgement in judgements]
