"""The reader of every named site that has none of its own. It goes by the rules alone."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import unquote

from lxml.html import HtmlElement

from unshill_scraper.addresses import listing_at
from unshill_scraper.cards.fields import Fields, Keys, part, read_card, value
from unshill_scraper.elements import own_text, parse_block
from unshill_scraper.markup import word_count
from unshill_scraper.numbers import read_count, read_stars
from unshill_scraper.records import Address, Listing, Review, make_key
from unshill_scraper.sites import SITES, ReadReview

# No label, date or name on a card is as long.
_WORDS_OF_A_BODY = 12


def identify(address: Address, found: re.Match[str]) -> Listing:
    rules = SITES[address.site]
    name = unquote(found[found.lastindex or 0]).lower()
    parts = {"site": address.site, "domain": address.domain, "name": name, "path": found[0]}
    forms = rules["listing_url"]
    url = (forms if isinstance(forms, str) else forms[(found.lastindex or 1) - 1]).format(
        *found.groups(), **parts
    )
    return Listing(rules["listing_id"].format(**parts), address.site, url)


def read_facts(listing: Listing, facts: Sequence[str]) -> Listing:
    about = SITES[listing.site]["about"]
    elements = [element for fact in facts if (element := parse_block(fact)) is not None]

    def fact(name: str) -> str:
        return next(filter(None, (value(element, about.get(name)) for element in elements)), "")

    return replace(
        listing,
        name=fact("name") or None,
        average=read_stars(fact("average")),
        rating_count=read_count(fact("rating_count")),
    )


def review_reader(address: Address, state: Mapping[str, Any] | None) -> ReadReview:
    fields, keys, listing = SITES[address.site]["fields"], Keys(address.site), listing_at(address)

    def read(block: str) -> Review | None:
        element = parse_block(block)
        if element is None:
            return None
        card = read_card(element, fields, month_first=address.domain.endswith(".com"))
        if part(element, fields["text"]) is None and (card.rating is None or _has_prose(element, fields)):
            return None
        own_id, account = value(element, fields.get("id")), value(element, fields.get("reviewer"))
        if account and SITES[address.site].get("one_review_each"):
            key = make_key(address.site, listing and listing.id, account)
        elif own_id:
            key = make_key(address.site, own_id)
        else:
            key = keys.by_words(card, account)
        return keys.review(card, key, account, own_id)

    return read


def _has_prose(card: HtmlElement, fields: Fields) -> bool:
    """Tells a body in a place that we do not know from a review that has none."""
    title = part(card, fields.get("title"))
    known = set() if title is None else set(title.iter())
    return any(word_count(own_text(each)) >= _WORDS_OF_A_BODY for each in card.iter() if each not in known)
