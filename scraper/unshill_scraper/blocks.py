"""Reads what the extension sends: trimmed review blocks, facts about the listing, and embedded data."""

import logging
from collections.abc import Mapping, Sequence
from typing import Any

from unshill_scraper.addresses import is_wall, listing_at, require_address
from unshill_scraper.markup import parse
from unshill_scraper.records import Address, Page, Review, Status
from unshill_scraper.sites import ReadReview, reader

log = logging.getLogger(__name__)


def read_blocks(
    url: str, blocks: Sequence[str], facts: Sequence[str] = (), state: Mapping[str, Any] | None = None
) -> Page:
    """Raises UnsupportedPage when the URL is of no known site."""
    address = require_address(url)
    if is_wall(address):
        return Page(None, [], "wall")
    if listing_at(address) is None:
        return Page(None, [], "not_listing")
    return read_at(address, blocks, facts, state)


def read_at(
    address: Address, blocks: Sequence[str], facts: Sequence[str], state: Mapping[str, Any] | None
) -> Page:
    site = reader(address.site)
    read_review = site.review_reader(address, state)
    listing = listing_at(address)
    if listing:
        listing = site.read_facts(listing, [tag for fact in facts for tag in parse(fact)])
    reviews = [_read_alone(read_review, block) for block in blocks]
    status: Status = "ok" if any(reviews) else "unreadable" if reviews else "no_reviews"
    return Page(listing, reviews, status)


def _read_alone(read_review: ReadReview, block: str) -> Review | None:
    try:
        return read_review(block)
    except Exception as error:
        # One odd block must not cost the others. The error's text may quote the page, so is not logged.
        log.warning("A review block could not be read (%s).", type(error).__name__)
        return None
