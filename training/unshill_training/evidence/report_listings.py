"""False alarms on real listings with their real dates, and how Yelp's filter agrees."""

import random
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from scipy.stats import spearmanr

from unshill.core.reviews import FLAGGED, Listing, Review
from unshill.judging.analysis import JudgedListing
from unshill.judging.signals.reviewer_circles import circles
from unshill_training.evidence.bench import Bench, Figure
from unshill_training.evidence.data import PAGE, Data, Labelled, page_of
from unshill_training.evidence.report_simulated import outcome
from unshill_training.evidence.simulation import Trial
from unshill_training.measures import Rate, rate

_LEAST_REVIEWS = 30
_COPYING = {"near_copy", "scripted_phrase"}


def flagged_in(results: Iterable[JudgedListing]) -> Rate:
    return rate([found.verdict in FLAGGED for result in results for found in result.judgements])


def _pages(reviews: list[Review]) -> list[list[Review]]:
    return [reviews[start : start + PAGE] for start in range(0, len(reviews), PAGE)]


def real_listings(data: Data, bench: Bench) -> Iterator[Figure]:
    listings = data.half_of_listings("report")
    bench.read(review.text for reviews in listings for review in reviews)
    for name, samples in (
        ("whole", listings),
        ("pages of 13 by date", [p for own in listings for p in _pages(own)]),
    ):
        results = [bench.judge(sample) for sample in samples]
        marked_down = rate([(result.summary.grade or "") > "B" for result in results])
        yield f"Real listings, {name}: reviews flagged; C or worse", f"{flagged_in(results)}; {marked_down}"


def single_products(data: Data, bench: Bench) -> Iterator[Figure]:
    """Products that no fit has seen. Variants share reviews, so equal texts count once."""
    products: defaultdict[str, dict[str, Review]] = defaultdict(dict)
    for row in data.rows("wild.jsonl"):
        products[row["item"]][row["text"]] = Review(text=row["text"])
    pages = [
        page for own in products.values() for page in _pages(list(own.values())) if len(page) > PAGE // 2
    ]
    copies = [
        found.verdict in FLAGGED and any(told.code in _COPYING for told in found.reasons)
        for page in pages
        for found in bench.judge(page).judgements
    ]
    yield "Samples of single products: flagged as copies", str(rate(copies))


def yelp_accounts(data: Data, bench: Bench) -> Iterator[Figure]:
    rng = random.Random(0)
    businesses = defaultdict(list)
    for review, filtered in zip(*data.profiles("restaurant"), strict=True):
        if review.date and not filtered:
            businesses[review.item].append(review)
    yield (
        "Recommended Yelp restaurant reviews flagged",
        str(flagged_in(map(bench.judge, businesses.values()))),
    )

    def burst() -> Trial:
        page = page_of(rng.choice([own for own in businesses.values() if len(own) > 1]), rng)
        newcomer = Review(
            text="", rating=5, date=rng.choice(page).date, reviewer_reviews=1, reviewer_friends=0
        )
        return Trial(page, [newcomer] * 4, Listing("", "yelp", ""))

    _, worse, _, flagged, _ = outcome(burst, bench, len(businesses) * 2)
    yield "Four new accounts planted on one day among them: flagged; C or worse", f"{flagged}; {worse}"


def yelp_zip(data: Data, bench: Bench) -> Iterator[Figure]:
    rng = random.Random(0)
    businesses = data.yelp_businesses("zip", "report")
    large = [business for business in businesses if len(business.reviews) >= _LEAST_REVIEWS]
    samples = [page_of(business.reviews, rng) for business in large]
    summaries = [bench.judge(sample).summary for sample in samples]
    truth = [np.mean(business.filtered) for business in large]
    estimates = (
        [summary.planted_share for summary in summaries],
        [np.mean([review.reviewer_reviews == 1 for review in sample]) for sample in samples],
    )
    yield (
        f"Rank correlation with the filtered share of {len(large):,} YelpZip businesses: a sample's "
        "`planted_share`; its share of one-review accounts",
        "; ".join(f"{spearmanr(estimate, truth).statistic:.3f}" for estimate in estimates),
    )
    yield from _circles(businesses + data.yelp_businesses("zip", "fit"), businesses)


def _circles(everywhere: Sequence[Labelled], reported: Sequence[Labelled]) -> Iterator[Figure]:
    praised = defaultdict(set)
    for review in (review for business in everywhere for review in business.reviews if review.rating == 5):
        praised[review.reviewer].add(review.item or "")
    by_partners = defaultdict(list)
    for business in reported:
        fans = [(r, filtered) for r, filtered in zip(*business, strict=True) if r.rating == 5 and r.reviewer]
        others = {str(r.reviewer): praised[r.reviewer] - {r.item or ""} for r, _ in fans}
        partners = circles(others)
        for review, filtered in fans:
            if len(others[str(review.reviewer)]) > 1:
                by_partners[bisect((1, 3), len(partners.get(str(review.reviewer), ())))].append(filtered)
    yield (
        "Filtered there, of five-stars by accounts that praise three listings or more: in no circle; "
        "in one of two or three; in a larger one",
        "; ".join(f"{sum(by_partners[size]):,} of {len(by_partners[size]):,}" for size in range(3)),
    )


def other_languages(data: Data, bench: Bench) -> Iterator[Figure]:
    """Pages of one language and one kind of business, so that the comparing signals are tried too."""
    subjects = defaultdict(list)
    for row in data.rows("other-languages.jsonl"):
        if row["label"] == "human":
            subjects[row["language"], row["source"], row.get("group")].append(Review(text=row["text"]))
    pages = [page for reviews in subjects.values() for page in _pages(reviews)]
    yield "People writing in other languages flagged", str(flagged_in(map(bench.judge, pages)))
