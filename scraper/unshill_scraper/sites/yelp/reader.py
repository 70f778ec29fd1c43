"""Yelp's review cards and business facts."""

import datetime
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import quote, unquote

from lxml.html import HtmlElement

from unshill_scraper.addresses import listing_at
from unshill_scraper.dates import read_date
from unshill_scraper.elements import line_of, select
from unshill_scraper.markup import Tags, first, having, inside, loose_texts, named, parse
from unshill_scraper.numbers import decimals, read_count, read_stars, star_shares
from unshill_scraper.records import Address, FormerKeys, Listing, Review, make_key
from unshill_scraper.sites import SITES, ReadReview
from unshill_scraper.sites.yelp.state import State, cut_down, from_2022

_USER_ID = re.compile(r"/user_details\w*\?(?:[^#?]*&)?userid=([\w-]+)")
_MONTH_FIRST_DOMAINS = ("", "yelp.com", "yelp.ca", "yelp.com.ph")  # a saved page may name none
_TRIES = 5  # a card has one or two places for a count, and each try may read the whole card


def identify(address: Address, found: re.Match[str]) -> Listing:
    slug = unicodedata.normalize("NFC", unquote(found[1]))
    section = address.path.split("/")[1]
    # Reviews that Yelp filtered out do not count in the rating, so they must not lower the grade.
    suffix = "" if section == "biz" else ":not-recommended"
    url = f"https://www.{address.domain}/{section}/{quote(slug, errors='replace')}"
    return Listing(f"yelp:{slug}{suffix}", address.site, url)


def review_reader(address: Address, state: Mapping[str, Any] | None) -> ReadReview:
    return partial(_read_review, address=address, state=State(state))


def saved_state(document: HtmlElement, blocks: Sequence[str]) -> dict[str, Any]:
    state: dict[str, Any] = {}
    for script in select(document, SITES["yelp"]["state"]["script"]):
        state |= cut_down(script.text or "", list(blocks))
    if not state:
        for script in select(document, "script[data-hypernova-key]"):
            state.update(from_2022(script.text or ""))
    return state


def former_keys(listing: Listing, blocks: Sequence[str]) -> FormerKeys:
    """Unshill 0.2 had the review's date in its key, and stored no author by which to work out the new one."""

    def keys(dates: Iterable[datetime.date | None]) -> dict[str, str]:
        days = set(dates)
        authors = [author for block in blocks if days and (author := _author(parse(block)))]
        return {
            make_key(listing.id, each, day): make_key(listing.id, each) for each in authors for day in days
        }

    return keys


def _read_review(block: str, address: Address, state: State) -> Review | None:
    tags = parse(block)
    body = _body(tags)
    if body is None:
        return None
    # Fields are read above the text only: the text itself may mention dates and link to people.
    header = tags[: tags.index(body)]
    text = line_of(body)
    author = _author(header)
    rating, below_stars = _rating(header)
    date = _date(below_stars, address)
    listing = listing_at(address)
    business = listing.id if listing else ""
    # An account has one review of a business. An update changes its text, stars, date and id.
    key = make_key(business, author) if author else make_key(business, text, date)
    return Review(
        key=key,
        id=state.review_id(author, date) or key,
        text=text,
        rating=rating,
        date=date,
        reviewer=author and make_key("yelp", "reviewer", author),
        reviewer_reviews=_count(header, "review", state.count(author, "reviewCount")),
        reviewer_friends=_count(header, "friend", state.count(author, "friendCount")),
    )


def _body(tags: Tags) -> HtmlElement | None:
    # The second form is the not-recommended page's.
    older = (tag for content in having(tags, "class", "review-content") for tag in inside(content))
    return first(tag for tag in (*having(tags, "class", "comment__"), *older) if tag.tag == "p")


def _author(header: Tags) -> str | None:
    for tag in header:
        if found := _USER_ID.search(tag.get("href", "")):
            return found[1]
    return next(filter(None, (tag.get("data-hovercard-id") for tag in header)), None)


def _stars(tag: HtmlElement) -> float | None:
    if tag.get("role", "") == "img" or "i-stars" in tag.get("class", ""):
        return read_stars(tag.get("aria-label", "") or tag.get("title", ""))
    return None


def _rating(header: Tags) -> tuple[int | None, Tags]:
    """The rating, and the tags from there on."""
    for index, tag in enumerate(header):
        if stars := _stars(tag):
            return round(stars), header[index:]
    return None, header


def _date(tags: Tags, address: Address) -> datetime.date | None:
    month_first = address.domain in _MONTH_FIRST_DOMAINS and not address.host.startswith("fr.")
    lines = (text for tag in tags for text in loose_texts(tag))
    return next(filter(None, (read_date(line, month_first=month_first) for line in lines)), None)


def _count(header: Tags, thing: str, embedded: int | None) -> int | None:
    """The card's own figure, unless the embedded one is there to replace a missing or rounded one."""
    for stats in having(header, "class", "user-passport-stats")[:_TRIES]:
        tags = inside(stats)
        # Labels are translated; icon classes are not.
        holders = (
            *named(tags, "aria-label", f"{thing.title()}s"),
            *(icon.getparent() for icon in having(tags, "class", f"icon--16-{thing}")),
            *having(tags, "class", f"{thing}-count"),
        )
        for shown in map(line_of, holders[:_TRIES]):
            if (count := read_count(shown)) is not None:
                return count if shown.isdecimal() or embedded is None else embedded
    return embedded


def read_facts(listing: Listing, facts: Sequence[str]) -> Listing:
    tags = [tag for fact in facts for tag in parse(fact)]
    summary = next((inside(tag) for tag in named(tags, "data-testid", "review-summary")), [])
    # The summary has the exact count, where the header rounds it to "2.7k".
    counted = (*(tag for tag in summary if tag.tag == "span"), *having(tags, "href", "#reviews"))
    bars = named(summary, "data-testid", "review-summary-bar")
    return replace(
        listing,
        name=line_of(first(tag for tag in tags if tag.tag == "h1")) or None,
        average=next(filter(None, map(_stars, tags)), None),
        rating_count=next(filter(None, (read_count(line_of(tag)) for tag in counted)), None),
        star_shares=star_shares([_width(bar) for bar in bars]),
    )


def _width(bar: HtmlElement) -> float:
    styles = " ".join(tag.get("style", "") for tag in inside(bar))
    return next(iter(decimals(styles.partition("width")[2])), 0)
