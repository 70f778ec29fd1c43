"""Amazon's review cards and product facts, in every layout since 2019."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal
from urllib.parse import urljoin

from lxml.html import HtmlElement

from unshill_scraper.addresses import listing_at, locate
from unshill_scraper.dates import read_date
from unshill_scraper.elements import line_of
from unshill_scraper.markup import Tags, first, having, inside, loose_texts, named, parse, word_count
from unshill_scraper.numbers import decimals, read_count, read_stars, star_shares
from unshill_scraper.records import Address, Listing, Review, make_key
from unshill_scraper.sites import ReadReview

# Innermost first: the outer ones also hold "Read more".
_BODY_HOOKS = ("reviewRichContentContainer", "review-collapsed", "review-body", "reviewText")
_STAR_CLASS = re.compile(r"\ba-star-(?:[a-z]+-)?([1-5])\b")
_REVIEW_ID = re.compile(r"(?:^|-)(R[A-Z0-9]{2,30})(?:-|$)")
_ACCOUNT = re.compile(r"/profile/(amzn1\.account\.\w+)")
_PERCENT = re.compile(r"(\d+)\s*[%٪]|%\s*(\d+)")


def identify(address: Address, found: re.Match[str]) -> Listing:
    """The address of a single review names no product. `read_facts` finds that in the page."""
    name = (found[1] or found[2]).upper()
    section = "dp" if found[1] else "gp/customer-reviews"
    return Listing(f"{address.domain}:{name}", address.site, f"https://www.{address.domain}/{section}/{name}")


def review_reader(address: Address, state: Mapping[str, Any] | None) -> ReadReview:
    return _read_review


def _read_review(block: str) -> Review | None:
    tags = parse(block)
    rating = _rating(tags)
    date = read_date(line_of(first(named(tags, "data-hook", "review-date"))))
    title = _original(first(named(tags, "data-hook", "review-title", "reviewTitle")))
    bodies = _bodies(tags)
    # Without a body, this is either a review that has none or a layout that keeps it somewhere new.
    if not bodies and (rating is None or _has_unexplained_text(tags)):
        return None
    altered: Literal["translated"] | None = None
    if bodies and _shows_translation(tags):
        originals = [body for body in bodies if _is_hidden(body)]
        bodies, altered = (originals, None) if originals else (bodies, "translated")
    # A copy in another language is a translation. Some mobile cards also hold a shortened copy.
    copies = (body for body in bodies if body.get("lang", "") == bodies[0].get("lang", ""))
    text = max(map(_original, copies), key=len, default="")
    ids = (_REVIEW_ID.search(tag.get("id", "")) for tag in tags)
    key = next((found[1] for found in ids if found), None) or make_key(title, text, date, rating)
    account = next(filter(None, (_ACCOUNT.search(tag.get("href", "")) for tag in tags)), None)
    return Review(
        key=key,
        id=key,
        text=text,
        title=title or None,
        rating=rating,
        date=date,
        verified=bool(having(tags, "data-hook", "avp-badge")),
        vine=_is_vine(tags),
        altered=altered,
        reviewer=make_key("amazon", "reviewer", account[1]) if account else None,
    )


def _bodies(tags: Tags) -> Tags:
    return next((found for hook in _BODY_HOOKS if (found := named(tags, "data-hook", hook))), [])


def _is_hidden(tag: HtmlElement) -> bool:
    return any("hidden" in part.get("class", "") for part in (tag, *tag.iterancestors()))


def _shows_translation(tags: Tags) -> bool:
    """In the 2026 layout, "See original" is hidden until the review has been translated."""
    return not all(map(_is_hidden, named(tags, "data-hook", "seeOriginalReviewLink")))


def _original(tag: HtmlElement | None) -> str:
    """The reviewer's own words, without a translation or the stars that old titles contain."""
    if tag is None:
        return ""
    tags = inside(tag)
    for label in having(tags, "class", "a-icon-alt"):
        label.clear(keep_tail=True)
    return line_of(first((*having(tags, "class", "cr-original-review-content"), tag)))


def _has_unexplained_text(tags: Tags) -> bool:
    explained = ("title", "date", "star", "format-strip", "badge", "vote", "translat")
    pending = list(tags[:1])
    while pending:
        tag = pending.pop()
        marks = f"{tag.get('data-hook', '')} {tag.get('class', '')}".lower()
        if not any(mark in marks for mark in explained):
            if any(word_count(text) > 3 for text in loose_texts(tag)):
                return True
            pending += tag
    return False


def _rating(tags: Tags) -> int | None:
    for stars in having(tags, "data-hook", "review-star-rating"):
        if found := _STAR_CLASS.search(stars.get("class", "")):
            return int(found[1])
        if labelled := read_stars(line_of(stars)):
            return round(labelled)
    return None


def _is_vine(tags: Tags) -> bool:
    # The programme is called Vine in every language. The review's own words are never searched.
    labels = (*having(tags, "class", "a-color-success"), *named(tags, "data-hook", "review-badges"))
    return bool(having(tags, "data-hook", "vine-review")) or any("Vine" in line_of(tag) for tag in labels)


def _linked_product(listing: Listing, tags: Tags) -> Listing:
    href = next((link.get("href", "") for link in named(tags, "data-hook", "product-link")), "")
    linked = locate(urljoin(listing.url, href)) if "/dp/" not in listing.url else None
    return (linked and linked.site == listing.site and listing_at(linked)) or listing


def read_facts(listing: Listing, facts: Sequence[str]) -> Listing:
    tags = [tag for fact in facts for tag in parse(fact)]

    def fact(hooks: tuple[str, ...], ids: tuple[str, ...]) -> str:
        found = (*named(tags, "data-hook", *hooks), *named(tags, "id", *ids))
        return next(filter(None, map(line_of, found)), "")

    return replace(
        _linked_product(listing, tags),
        name=fact((), ("productTitle", "ebooksProductTitle", "title")) or fact(("product-link",), ()) or None,
        average=read_stars(fact(("rating-out-of-text", "average-stars-rating-text"), ("acrPopover",))),
        rating_count=read_count(
            fact(("total-review-count", "total-rating-count"), ("acrCustomerReviewText",))
        ),
        star_shares=_histogram(first(named(tags, "id", "histogramTable"))),
    )


def _histogram(table: HtmlElement | None) -> dict[int, float] | None:
    tags = [] if table is None else inside(table)
    bars = [value for tag in tags for value in decimals(tag.get("aria-valuenow", ""))]
    if not bars:
        # Each row repeats all five percentages, hidden, before its own.
        rows = (_PERCENT.findall(" ".join(tag.itertext())) for tag in tags if tag.tag in ("li", "tr"))
        bars = [value for row in rows if row for value in decimals("".join(row[-1]))]
    return star_shares(bars)
