"""False alarms on real listings, and how often planted rings and bursts are caught."""

import datetime
import json
import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from unshill.core.reviews import FLAGGED, Judgement, Review
from unshill.judging.summary import summarise
from unshill_training.evidence.bench import Bench, Figure
from unshill_training.evidence.data import Data, in_2025, page_of, rewrite_rings
from unshill_training.evidence.rewording import STRENGTHS, reword
from unshill_training.measures import rate

_PAGES_PER_LISTING = 5
_RING = 4
_WORDS_WORTH_COPYING = 20
_PARAPHRASES = Path(__file__).with_name("paraphrased_rings.json")


def _false_alarms(name: str, judgements: Sequence[Judgement]) -> Iterator[Figure]:
    yield f"{name}: likely fake", str(rate([result.verdict == "likely_fake" for result in judgements]))
    yield f"{name}: suspicious or worse", str(rate([result.verdict in FLAGGED for result in judgements]))


def real_listings(data: Data, bench: Bench) -> Iterator[Figure]:
    rng = random.Random(0)
    listings = data.listings_to_report()
    bench.score([review for reviews in listings for review in reviews])
    yield from _false_alarms(
        "Real listings, whole", [result for reviews in listings for result in bench.judge(reviews)]
    )
    pages = [page_of(reviews, rng) for reviews in listings * _PAGES_PER_LISTING]
    judged = [bench.judge(page) for page in pages]
    yield from _false_alarms("Real listings, samples of 13", [result for page in judged for result in page])
    grades = [summarise(page, results).grade for page, results in zip(pages, judged, strict=True)]
    yield "Samples that get a grade", str(rate([grade is not None for grade in grades]))
    yield "Graded samples below B", str(rate([grade > "B" for grade in grades if grade]))


def _planted(
    name: str, pages: Sequence[list[Review]], plant: Callable[[list[Review]], list[Review]], bench: Bench
) -> Figure:
    marked, fell = [], []
    for page in pages:
        planted = plant(page)
        results = bench.judge(page, planted)
        marked += [result.verdict in FLAGGED for result in results[len(page) :]]
        fell.append((summarise(page + planted, results).grade or "") >= "C")
    return f"Planted {name}: marked; grade C or worse", f"{rate(marked).share:.1%}; {rate(fell).share:.1%}"


def planted_rings(data: Data, bench: Bench) -> Iterator[Figure]:
    rng = random.Random(0)
    pages = [page_of(reviews, rng) for reviews in data.listings_to_report() * 2]

    def worth_copying(reviews: Sequence[Review]) -> list[str]:
        return [review.text for review in reviews if len(review.text.split()) >= _WORDS_WORTH_COPYING]

    pool = worth_copying([review for reviews in data.listings_to_report() for review in reviews])

    def post(texts: Sequence[str]) -> list[Review]:
        days = (datetime.date(2025, 1, 1) + datetime.timedelta(rng.randrange(365)) for _ in texts)
        return [Review(text=text, rating=5, date=day) for text, day in zip(texts, days, strict=True)]

    def reworded(page: list[Review], strength: float) -> list[Review]:
        source = rng.choice(rng.choice([worth_copying(page) or pool, pool]))
        return post([reword(source, strength, rng.choice(pool), rng) for _ in range(_RING)])

    def ready_made(_: list[Review], rings: Sequence[list[str]]) -> list[Review]:
        return post(rng.sample(rng.choice(rings), _RING))

    for name, strength in STRENGTHS.items():
        yield _planted(f"ring, {name} rewording", pages, partial(reworded, strength=strength), bench)
    paraphrases = json.loads(_PARAPHRASES.read_bytes())["rings"]
    name = f"ring, {len(paraphrases)} model-written paraphrase sets"
    yield _planted(name, pages, partial(ready_made, rings=paraphrases), bench)
    rewrites = partial(ready_made, rings=rewrite_rings(data.authorship("dev")))
    yield _planted("ring, free rewrites by four different language models", pages, rewrites, bench)


def yelp_accounts(data: Data, bench: Bench) -> Iterator[Figure]:
    rng = random.Random(0)
    businesses = defaultdict(list)
    for review, filtered in zip(*data.profiles("restaurant"), strict=True):
        if review.date and not filtered:
            businesses[review.item].append(review.model_copy(update={"date": in_2025(review.date)}))
    judged = [result for reviews in businesses.values() for result in bench.judge(reviews)]
    yield from _false_alarms("Recommended Yelp restaurant reviews", judged)

    def burst(page: list[Review]) -> list[Review]:
        day = rng.choice(page).date
        return [Review(text="", rating=5, date=day, reviewer_reviews=1, reviewer_friends=0)] * _RING

    pages = [page_of(reviews, rng) for reviews in businesses.values() if len(reviews) > 1]
    yield _planted("same-day burst of new accounts", pages, burst, bench)


def other_languages(data: Data, bench: Bench) -> Iterator[Figure]:
    """Pages of one language and one kind of business, so that the comparing signals are tried too."""
    subjects = defaultdict(list)
    for row in data.rows("other-languages.jsonl"):
        if row["label"] == "human":
            subjects[row["language"], row["source"], row.get("group")].append(Review(text=row["text"]))
    pages = [
        reviews[start : start + 13] for reviews in subjects.values() for start in range(0, len(reviews), 13)
    ]
    flagged = [result.verdict in FLAGGED for page in pages for result in bench.judge(page)]
    yield "People writing in other languages: suspicious or worse", str(rate(flagged))
