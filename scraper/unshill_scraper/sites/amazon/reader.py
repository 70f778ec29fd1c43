"""Amazon's review cards and product facts, in every layout since 2019."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal
from urllib.parse import urljoin

from bs4 import Tag

from unshill_scraper.addresses import listing_at, locate
from unshill_scraper.dates import read_date
from unshill_scraper.markup import attribute, having, inside, named, parse, text_of, word_count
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
    date = read_date(text_of(next(named(tags, "data-hook", "review-date"), None)))
    title = _original(next(named(tags, "data-hook", "review-title", "reviewTitle"), None))
    bodies = _bodies(tags)
    # Without a body, this is either a review that has none or a layout that keeps it somewhere new.
    if not bodies and (rating is None or _has_unexplained_text(tags)):
        return None
    altered: Literal["translated"] | None = None
    if bodies and _shows_translation(tags):
        originals = [body for body in bodies if _is_hidden(body)]
        bodies, altered = (originals, None) if originals else (bodies, "translated")
    # A copy in another language is a translation. Some mobile cards also hold a shortened copy.
    copies = (body for body in bodies if attribute(body, "lang") == attribute(bodies[0], "lang"))
    text = max(map(_original, copies), key=len, default="")
    ids = (_REVIEW_ID.search(attribute(tag, "id")) for tag in tags)
    key = next((found[1] for found in ids if found), None) or make_key(title, text, date, rating)
    account = next(filter(None, (_ACCOUNT.search(attribute(tag, "href")) for tag in tags)), None)
    return Review(
        key=key,
        id=key,
        text=text,
        title=title or None,
        rating=rating,
        date=date,
        verified=any(having(tags, "data-hook", "avp-badge")),
        vine=_is_vine(tags),
        altered=altered,
        reviewer=make_key("amazon", "reviewer", account[1]) if account else None,
    )


def _bodies(tags: list[Tag]) -> list[Tag]:
    return next((found for hook in _BODY_HOOKS if (found := list(named(tags, "data-hook", hook)))), [])


def _is_hidden(tag: Tag) -> bool:
    return any("hidden" in attribute(part, "class") for part in (tag, *tag.parents))


def _shows_translation(tags: list[Tag]) -> bool:
    """In the 2026 layout, "See original" is hidden until the review has been translated."""
    return not all(map(_is_hidden, named(tags, "data-hook", "seeOriginalReviewLink")))


def _original(tag: Tag | None) -> str:
    """The reviewer's own words, without a translation or the stars that old titles contain."""
    if tag is None:
        return ""
    tags = inside(tag)
    for label in having(tags, "class", "a-icon-alt"):
        label.clear()
    return text_of(next(having(tags, "class", "cr-original-review-content"), tag))


def _has_unexplained_text(tags: list[Tag]) -> bool:
    explained = ("title", "date", "star", "format-strip", "badge", "vote", "translat")
    pending = tags[:1]
    while pending:
        tag = pending.pop()
        marks = f"{attribute(tag, 'data-hook')} {attribute(tag, 'class')}".lower()
        if not any(mark in marks for mark in explained):
            if any(isinstance(child, str) and word_count(child) > 3 for child in tag.contents):
                return True
            pending += [child for child in tag.contents if isinstance(child, Tag)]
    return False


def _rating(tags: list[Tag]) -> int | None:
    for stars in having(tags, "data-hook", "review-star-rating"):
        if found := _STAR_CLASS.search(attribute(stars, "class")):
            return int(found[1])
        if labelled := read_stars(text_of(stars)):
            return round(labelled)
    return None


def _is_vine(tags: list[Tag]) -> bool:
    # The programme is called Vine in every language. The review's own words are never searched.
    labels = (*having(tags, "class", "a-color-success"), *named(tags, "data-hook", "review-badges"))
    return any(having(tags, "data-hook", "vine-review")) or any("Vine" in text_of(tag) for tag in labels)


def _linked_product(listing: Listing, tags: list[Tag]) -> Listing:
    href = next((attribute(link, "href") for link in named(tags, "data-hook", "product-link")), "")
    linked = locate(urljoin(listing.url, href)) if "/dp/" not in listing.url else None
    return (linked and linked.site == listing.site and listing_at(linked)) or listing


def read_facts(listing: Listing, facts: Sequence[str]) -> Listing:
    tags = [tag for fact in facts for tag in parse(fact)]

    def first(hooks: tuple[str, ...], ids: tuple[str, ...]) -> str:
        found = (*named(tags, "data-hook", *hooks), *named(tags, "id", *ids))
        return next(filter(None, map(text_of, found)), "")

    return replace(
        _linked_product(listing, tags),
        name=first((), ("productTitle", "ebooksProductTitle", "title"))
        or first(("product-link",), ())
        or None,
        average=read_stars(first(("rating-out-of-text", "average-stars-rating-text"), ("acrPopover",))),
        rating_count=read_count(
            first(("total-review-count", "total-rating-count"), ("acrCustomerReviewText",))
        ),
        star_shares=_histogram(next(named(tags, "id", "histogramTable"), None)),
    )


def _histogram(table: Tag | None) -> dict[int, float] | None:
    tags = inside(table) if table else []
    bars = [value for tag in tags for value in decimals(attribute(tag, "aria-valuenow"))]
    if not bars:
        # Each row repeats all five percentages, hidden, before its own.
        rows = (_PERCENT.findall(tag.get_text(" ")) for tag in tags if tag.name in ("li", "tr"))
        bars = [value for row in rows if row for value in decimals("".join(row[-1]))]
    return star_shares(bars)
