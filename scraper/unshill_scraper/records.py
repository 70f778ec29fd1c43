"""What the scraper returns. `None` always means unknown, never zero or no."""

import datetime
import hashlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

Status = Literal["ok", "no_reviews", "unreadable", "wall", "not_listing"]
# The safety net is the general reader on a named site whose layout has changed.
ReadBy = Literal["site", "general", "safety_net"]

# From the dates of a listing's stored reviews to the keys they may be stored under, each with its key now.
FormerKeys = Callable[[Iterable[datetime.date | None]], dict[str, str]]

PAGE_BYTES = 64 * 2**20


class UnsupportedPage(ValueError):
    """The file or address is not a page that can be read. The message is for people."""


@dataclass(frozen=True, slots=True)
class Address:
    # A named site's folder, or any other site's origin.
    site: str
    host: str = ""
    # The one of the site's domains that the host is in.
    domain: str = ""
    path: str = ""
    query: str = ""


@dataclass(frozen=True, slots=True)
class Listing:
    id: str
    site: str
    url: str
    name: str | None = None
    average: float | None = None
    rating_count: int | None = None
    # Stars to share of all ratings; the shares add up to 1.
    star_shares: dict[int, float] | None = None


class Review(BaseModel):
    """One review, from a page, a file or the history."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False)

    text: str
    # From a page: the same however the review was reached, so that it counts once.
    key: str = Field(default="", exclude=True)
    # From a page: the site's own id when known, else the key.
    id: str | None = None
    item: str | None = None
    title: str | None = None
    rating: float | None = Field(default=None, ge=1, le=5)
    date: datetime.date | None = None
    # The site said only "3 weeks ago", or named the month.
    approximate_date: bool = False
    # The site shows less than the reviewer wrote, or not in their words.
    altered: Literal["cut", "translated"] | None = None
    verified: bool | None = None
    vine: bool | None = None
    # Tells one account from another. From a page it is a hash of the account's id, never a name.
    reviewer: str | None = None
    reviewer_reviews: int | None = Field(default=None, ge=0, le=10**9)
    reviewer_friends: int | None = Field(default=None, ge=0, le=10**9)


@dataclass(frozen=True, slots=True)
class Page:
    listing: Listing | None
    # One per block, in order; None where the block could not be read.
    reviews: list[Review | None]
    status: Status
    reader: ReadBy = "site"
    # What whoever saved the page should know, in sentences.
    notes: tuple[str, ...] = ()
    former_keys: FormerKeys | None = field(default=None, compare=False, repr=False)

    @property
    def distinct_reviews(self) -> list[Review]:
        """The readable reviews, each once, and in full if the page has a teaser too."""
        first: dict[str, Review] = {}
        for review in filter(None, self.reviews):
            if first.setdefault(review.key, review).altered and not review.altered:
                first[review.key] = review
        return list(first.values())


def make_key(*parts: object) -> str:
    joined = "\n".join(map(str, parts))
    return hashlib.blake2b(joined.encode(errors="replace"), digest_size=12).hexdigest()
