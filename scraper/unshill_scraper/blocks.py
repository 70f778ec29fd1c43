"""Reads what the extension sends: trimmed review blocks, facts about the listing, and embedded data."""

import logging
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from unshill_scraper import amazon, yelp
from unshill_scraper.markup import parse
from unshill_scraper.records import Page, ScrapedReview, Status
from unshill_scraper.sites import Address, require_address
from unshill_scraper.yelp_state import State

log = logging.getLogger(__name__)

Reader = Callable[[str], ScrapedReview | None]


def read_blocks(
    url: str, blocks: Sequence[str], facts: Sequence[str] = (), state: Mapping[str, Any] | None = None
) -> Page:
    """Raises UnsupportedPage when the URL is not Amazon's or Yelp's."""
    address = require_address(url)
    if address.is_wall:
        return Page(None, [], "wall")
    if address.listing is None:
        return Page(None, [], "not_listing")
    return read_at(address, blocks, facts, state)


def read_at(
    address: Address, blocks: Sequence[str], facts: Sequence[str], state: Mapping[str, Any] | None
) -> Page:
    read_review: Reader
    if address.site == "amazon":
        read_review, read_facts = amazon.read_review, amazon.read_facts
    else:
        read_review, read_facts = (
            partial(yelp.read_review, address=address, state=State(state)),
            yelp.read_facts,
        )
    listing = address.listing
    if listing:
        listing = read_facts(listing, [tag for fact in facts for tag in parse(fact)])
    reviews = [_read_alone(read_review, block) for block in blocks]
    status: Status = "ok" if any(reviews) else "unreadable" if reviews else "no_reviews"
    return Page(listing, reviews, status)


def _read_alone(read_review: Reader, block: str) -> ScrapedReview | None:
    try:
        return read_review(block)
    except Exception as error:
        # One odd block must not cost the others. The error's text may quote the page, so is not logged.
        log.warning("A review block could not be read (%s).", type(error).__name__)
        return None
