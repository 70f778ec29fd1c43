"""Reads saved pages and merges those of one listing, for `unshill scan` and for uploads."""

import dataclasses
from collections.abc import Iterable
from typing import BinaryIO

from unshill.core.reviews import Review
from unshill_scraper import PAGE_BYTES, Page

PROBLEMS = {
    "wall": "This is a sign-in or captcha page. Get past it in the browser, then save the page again.",
    "not_listing": "This is not a product or business page, so it has no reviews.",
    "no_reviews": "The page has no reviews in it. If the browser shows some, save it again once they load.",
    "unreadable": "The page has reviews, but in a layout that this version of Unshill cannot read.",
}


def read_saved(file: BinaryIO, url: str | None = None) -> Page:
    """Raises UnsupportedPage."""
    from unshill_scraper import read_page  # Slow to import.

    return read_page(file.read(PAGE_BYTES + 1), url)


def remarks(page: Page) -> list[str]:
    """What the user should know before they trust the result."""
    if page.status != "ok":
        return [PROBLEMS[page.status], *page.notes]
    unread = page.reviews.count(None)
    return [
        *page.notes,
        *([f"{unread} of the {len(page.reviews)} reviews could not be read."] if unread else []),
    ]


def merge(pages: Iterable[Page]) -> list[Page]:
    """One page for each listing, with each review once. A page that names no listing stays by itself."""
    by_listing: dict[object, list[Page]] = {}
    for number, page in enumerate(pages):
        by_listing.setdefault(page.listing.id if page.listing else number, []).append(page)
    return list(map(_merged, by_listing.values()))


def _merged(pages: list[Page]) -> Page:
    reviews: dict[str, Review] = {}
    for review in (review for page in pages for review in page.distinct_reviews):
        # One page may show a review cut short or translated, and another as it was written.
        if review.key not in reviews or (reviews[review.key].altered and not review.altered):
            reviews[review.key] = review
    best = max(pages, key=lambda page: page.status == "ok")
    listing = best.listing
    for other in pages:
        if listing and other.listing:
            lacking = {
                name: value
                for name, value in dataclasses.asdict(other.listing).items()
                if not getattr(listing, name)
            }
            listing = dataclasses.replace(listing, **lacking)
    return dataclasses.replace(best, listing=listing, reviews=list(reviews.values()))
