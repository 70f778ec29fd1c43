"""A judged listing as people are shown it, on screen or in a report."""

import dataclasses
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from unshill.core.reviews import Judgement, Listing, Review
from unshill.judging.summary import Summary


@dataclass(frozen=True, slots=True)
class Case:
    name: str
    summary: dict[str, Any] | None  # None for rows that are in no listing
    reviews: list[dict[str, Any]]
    # How many reviews there are, if not all are here.
    total: int | None = None
    listing: dict[str, Any] | None = None


def shown_review(review: Review, judgement: dict[str, Any]) -> dict[str, Any]:
    return review.model_dump(mode="json", exclude={"item"}) | judgement


def case_of_listing(
    listing: Listing | None, judged: Iterable[tuple[Review, Judgement]], summary: Summary
) -> Case:
    from unshill_scraper import review_url

    reviews = [
        shown_review(review, judgement.as_dict()) | {"link": listing and review_url(listing, review)}
        for review, judgement in judged
    ]
    name = (listing.name or listing.id) if listing else "A saved page"
    return Case(name, summary.as_dict(), reviews, listing=dataclasses.asdict(listing) if listing else None)
