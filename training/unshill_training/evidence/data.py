"""Reads the data sets as reviews, and keeps what is fitted apart from what is reported."""

import datetime
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from unshill.core.reviews import Review
from unshill.core.text import normalise
from unshill_training.files import read_rows
from unshill_training.text_model.corpus import TEST_SPLITS, fingerprint, read_split

PAGE = 13
YELP_PAGE = 10


class Labelled(NamedTuple):
    reviews: list[Review]
    filtered: list[bool]


class Data:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def rows(self, name: str) -> Iterable[dict[str, Any]]:
        return read_rows(self.folder / f"{name}.gz")

    @cached_property
    def _test_texts(self) -> set[str]:
        return {fingerprint(row.text) for split in TEST_SPLITS for row in read_split(self.folder, split)}

    def may_fit(self, normalised: str) -> bool:
        return fingerprint(normalised) not in self._test_texts

    def authorship(self, split: str) -> list[dict[str, Any]]:
        """The rows, with their text normalised. Only a test split keeps test texts."""
        rows = (row | {"text": normalise(row["text"])} for row in self.rows(f"authorship/{split}.jsonl"))
        return [row for row in rows if split in TEST_SPLITS or self.may_fit(row["text"])]

    @cached_property
    def listings(self) -> dict[str, list[Review]]:
        """Dated 2025, so that age excuses nothing."""
        listings = defaultdict(list)
        for row in self.rows("listings.jsonl"):
            listings[row["item"]].append(Review(**row | {"date": in_2025(row["date"])}))
        return listings

    def listings_to_report(self) -> list[list[Review]]:
        return [self.listings[item] for item in sorted(self.listings)[1::2]]

    def listings_to_fit(self) -> list[list[str]]:
        """The normalised texts of the other half. Variants of a product share reviews across the halves."""
        reported = {review.text for reviews in self.listings_to_report() for review in reviews}
        halves = (
            [normalise(review.text) for review in reviews if review.text not in reported]
            for reviews in self.listings.values()
        )
        return [texts for half in halves if (texts := list(filter(self.may_fit, half)))]

    def profiles(self, name: str) -> Labelled:
        rows = list(self.rows(f"yelp-filter/profiles-{name}.csv"))
        reviews = [Review(text="", **{key: value for key, value in row.items() if value}) for row in rows]
        return Labelled(reviews, [row["label"] == "filtered" for row in rows])

    def yelp_pages(self, name: str, most: int) -> list[Labelled]:
        """Samples of ten: half drawn at random, half consecutive, as when a page is sorted by date."""
        rng = random.Random(0)
        written: Counter[str] = Counter()
        businesses = defaultdict(list)
        for row in self.rows(f"yelp-filter/{name}.csv"):
            written[row["reviewer"]] += 1
            if row.get("split") != "test":
                businesses[row["item"]].append((row["date"], row["rating"], row["reviewer"], row["label"]))
        pages = []
        for rows in businesses.values():
            rng.shuffle(rows)
            if rng.random() < 0.5:
                rows.sort(key=lambda row: row[0])
            pages += [
                rows[start : start + YELP_PAGE] for start in range(0, len(rows) - YELP_PAGE + 1, YELP_PAGE)
            ]
        return [
            Labelled(
                [
                    Review(text="", date=date, rating=stars, reviewer_reviews=_site_count(written[reviewer]))
                    for date, stars, reviewer, _ in page
                ],
                [label == "filtered" for *_, label in page],
            )
            for page in rng.sample(pages, min(most, len(pages)))
        ]


def _site_count(in_file: int) -> int:
    """These files hold only a region's reviews, so someone with two here usually has far more on the site."""
    return 1 if in_file == 1 else 5 * in_file


def in_2025(date: str | datetime.date) -> datetime.date:
    return datetime.date.fromisoformat("2025" + str(date)[4:].replace("02-29", "02-28"))


def page_of(rows: Sequence[Any], rng: random.Random) -> list[Any]:
    return rng.sample(rows, min(PAGE, len(rows)))


def rewrite_rings(authorship: Iterable[Mapping[str, Any]]) -> list[list[str]]:
    """Sets of four or more rewrites of one review, each by a different language model."""
    groups = defaultdict(list)
    for row in authorship:
        if row.get("kind") == "rewrite":
            groups[row["group"]].append(row["text"])
    return [texts for texts in groups.values() if len(texts) >= 4]


def matrix(rows: Sequence[Mapping[str, float]]) -> NDArray[np.float64]:
    return np.array([list(row.values()) for row in rows], float)


def regression() -> LogisticRegression:
    return LogisticRegression(C=100, solver="newton-cholesky")


def fit_logistic(rows: Sequence[Mapping[str, float]], labels: Sequence[bool]) -> dict[str, float]:
    model = regression().fit(matrix(rows), labels)
    weights = dict(zip(rows[0], model.coef_[0], strict=True)) | {"intercept": model.intercept_[0]}
    return {name: round(float(weight), 4) for name, weight in weights.items()}
