"""Reads what the extension sends: trimmed review blocks, facts about the listing, and embedded data."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from unshill_scraper.addresses import is_wall, listing_at, require_address
from unshill_scraper.general.rule import Rule, RuleReader
from unshill_scraper.records import Address, Page, ReadBy, Review, Status
from unshill_scraper.sites import SITES, ReadReview, reader

log = logging.getLogger(__name__)


def read_blocks(
    url: str,
    blocks: Sequence[str],
    facts: Sequence[str] = (),
    state: Mapping[str, Any] | None = None,
    rule: Rule | None = None,
) -> Page:
    """A site that is not named needs the `rule` inferred for its page.

    Raises UnsupportedPage when the URL is not a web page's.
    """
    address = require_address(url)
    if is_wall(address):
        return Page(None, [], "wall")
    if listing_at(address) is None:
        return Page(None, [], "not_listing")
    if rule:
        return read_by_rule(address, blocks, rule)
    if address.site not in SITES:
        return Page(listing_at(address), [None] * len(blocks), _status([None] * len(blocks)), "general")
    return read_at(address, blocks, facts, state)


def read_at(
    address: Address, blocks: Sequence[str], facts: Sequence[str], state: Mapping[str, Any] | None
) -> Page:
    site = reader(address.site)
    read_review = site.review_reader(address, state)
    reviews = [_read_alone(read_review, block) for block in blocks]
    needs_text = None in reviews or (len(reviews) > 1 and SITES[address.site].get("lists_only_written"))
    if needs_text and not any(review and review.text for review in reviews):
        # The bodies have moved. Those that seem to have none may only be too short to notice.
        reviews = [None] * len(reviews)
    page = Page(None, reviews, _status(reviews))
    if listing := listing_at(address):
        page = replace(page, listing=site.read_facts(listing, facts))
        if SITES[address.site].get("keys_changed"):
            page = replace(page, former_keys=site.former_keys(listing, blocks))
    return page


def read_by_rule(address: Address, blocks: Sequence[str], rule: Rule) -> Page:
    """One entry for each block, and after them the embedded reviews that have no card."""
    cards = RuleReader(address, rule)
    reviews = [_read_alone(cards.read, block) for block in blocks]
    read_by: ReadBy = "general" if address.site not in SITES else "site" if rule.expected else "safety_net"
    if rule.expected or not any(reviews):
        reviews += cards.without_a_card()
    listing = listing_at(address)
    return Page(listing and replace(listing, **dict(rule.about)), reviews, _status(reviews), read_by)


def _status(reviews: Sequence[Review | None]) -> Status:
    return "ok" if any(reviews) else "unreadable" if reviews else "no_reviews"


def _read_alone(read_review: ReadReview, block: str) -> Review | None:
    try:
        return read_review(block)
    except Exception as error:
        # One odd block must not cost the others. The error's text may quote the page, so is not logged.
        log.warning("A review block could not be read (%s).", type(error).__name__)
        return None
