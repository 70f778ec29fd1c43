"""Reads the data sets as reviews, and keeps what is fitted apart from what is reported."""

import datetime
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from unshill.core.reviews import Review
from unshill.core.text import normalise
from unshill_training.files import read_rows
from unshill_training.text_model.corpus import TEST_SPLITS, fingerprint, read_split

START = datetime.date(2025, 1, 1)
PAGE = 13
YELP_PAGE = 10

Half = Literal["fit", "report"]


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
        """Oldest first, and moved to start in 2025, so that age excuses nothing."""
        listings = defaultdict(list)
        for row in self.rows("listings.jsonl"):
            listings[row["item"]].append(Review(**row))
        return {item: from_2025(reviews) for item, reviews in listings.items()}

    def half_of_listings(self, half: Half) -> list[list[Review]]:
        return [self.listings[item] for item in sorted(self.listings)[half == "report" :: 2]]

    def unlearnt(self, listings: Iterable[list[Review]]) -> list[list[Review]]:
        """Without the reviews that the text model may have learnt from."""
        names = (f"authorship/{split}.jsonl" for split in ("train", "dev", "more-train"))
        learnt = {fingerprint(row["text"]) for name in names for row in self.rows(name)}
        return [[review for review in own if fingerprint(review.text) not in learnt] for own in listings]

    def listings_to_fit(self) -> list[list[str]]:
        """The normalised texts of the other half. Variants of a product share reviews across the halves."""
        reported = {review.text for reviews in self.half_of_listings("report") for review in reviews}
        halves = (
            [normalise(review.text) for review in reviews if review.text not in reported]
            for reviews in self.half_of_listings("fit")
        )
        return [texts for half in halves if (texts := list(filter(self.may_fit, half)))]

    def profiles(self, name: str) -> Labelled:
        rows = list(self.rows(f"yelp-filter/profiles-{name}.csv"))
        reviews = [Review(text="", **{key: value for key, value in row.items() if value}) for row in rows]
        return Labelled(reviews, [row["label"] == "filtered" for row in rows])

    def yelp_businesses(self, name: str, half: Half) -> list[Labelled]:
        """A reviewer's number of reviews within the file stands in for their count on the site."""
        rows = list(self.rows(f"yelp-filter/{name}.csv"))
        written = Counter(row["reviewer"] for row in rows)
        businesses: defaultdict[str, Labelled] = defaultdict(lambda: Labelled([], []))
        for row in rows:
            if int(row["item"]) % 2 == (half == "report") and (
                half == "report" or row.get("split") != "test"
            ):
                count = _site_count(written[row["reviewer"]])
                businesses[row["item"]].reviews.append(
                    Review(**row | {"text": "", "reviewer_reviews": count})
                )
                businesses[row["item"]].filtered.append(row["label"] == "filtered")
        return list(businesses.values())


def yelp_pages(businesses: Iterable[Labelled], most: int) -> list[Labelled]:
    """Samples of ten: half drawn at random, half consecutive, as when a page is sorted by date."""
    rng = random.Random(0)
    pages = []
    for business in businesses:
        rows = rng.sample(list(zip(*business, strict=True)), len(business.reviews))
        if rng.random() < 0.5:
            rows.sort(key=lambda row: row[0].date or START)
        pages += [rows[start : start + YELP_PAGE] for start in range(0, len(rows) - YELP_PAGE + 1, YELP_PAGE)]
    return [
        Labelled([review for review, _ in page], [filtered for _, filtered in page])
        for page in rng.sample(pages, min(most, len(pages)))
    ]


def _site_count(in_file: int) -> int:
    """These files hold only a region's reviews, so someone with two here usually has far more on the site."""
    return 1 if in_file == 1 else 5 * in_file


def from_2025(reviews: Iterable[Review]) -> list[Review]:
    dated = sorted(((review.date, review) for review in reviews if review.date), key=lambda pair: pair[0])
    return [review.model_copy(update={"date": START + (date - dated[0][0])}) for date, review in dated]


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
