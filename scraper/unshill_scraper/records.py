"""What the scraper returns. `None` always means unknown, never zero or no."""

import datetime
import hashlib
from dataclasses import dataclass
from typing import Literal

Site = Literal["amazon", "yelp"]
Status = Literal["ok", "no_reviews", "unreadable", "wall", "not_listing"]


class UnsupportedPage(ValueError):
    """The page is not from a site that can be read. The message is for people."""


@dataclass(frozen=True, slots=True)
class Listing:
    id: str
    site: Site
    url: str
    name: str | None = None
    average: float | None = None
    rating_count: int | None = None
    # Stars to share of all ratings; the shares add up to 1.
    star_shares: dict[int, float] | None = None


@dataclass(frozen=True, slots=True)
class ScrapedReview:
    # The same however the review was reached, so that it counts once.
    key: str
    # The site's own id when known, else the key.
    id: str
    text: str
    title: str | None = None
    rating: int | None = None
    date: datetime.date | None = None
    verified: bool | None = None
    vine: bool | None = None
    reviewer_reviews: int | None = None
    reviewer_friends: int | None = None


@dataclass(frozen=True, slots=True)
class Page:
    listing: Listing | None
    # One per block, in order; None where the block could not be read.
    reviews: list[ScrapedReview | None]
    status: Status

    @property
    def distinct_reviews(self) -> list[ScrapedReview]:
        """The readable reviews, each once."""
        first: dict[str, ScrapedReview] = {}
        for review in filter(None, self.reviews):
            first.setdefault(review.key, review)
        return list(first.values())


def make_key(*parts: object) -> str:
    joined = "\n".join(map(str, parts))
    return hashlib.blake2b(joined.encode(errors="replace"), digest_size=12).hexdigest()
