"""Amazon's review cards and product facts, in every layout since 2019."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bs4 import Tag

from unshill_scraper.dates import read_date
from unshill_scraper.markup import attribute, having, inside, named, parse, text_of
from unshill_scraper.numbers import decimals, read_count, read_stars, star_shares
from unshill_scraper.records import Address, Listing, Review, make_key
from unshill_scraper.sites import ReadReview

# Innermost first: the outer ones also hold "Read more".
_BODY_HOOKS = ("reviewRichContentContainer", "review-collapsed", "review-body", "reviewText")
_STAR_CLASS = re.compile(r"\ba-star-(?:[a-z]+-)?([1-5])\b")
_REVIEW_ID = re.compile(r"(?:^|-)(R[A-Z0-9]{2,30})(?:-|$)")
_PERCENT = re.compile(r"(\d+)\s*[%٪]|%\s*(\d+)")


def identify(address: Address, name: str) -> Listing:
    asin = name.upper()
    return Listing(f"{address.domain}:{asin}", address.site, f"https://www.{address.domain}/dp/{asin}")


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
    if bodies and _shows_translation(tags):
        # Machine translation reads like AI writing, so without the original there is nothing fair to judge.
        bodies = [body for body in bodies if _is_hidden(body)]
        if not bodies:
            return None
    # A copy in another language is a translation. Some mobile cards also hold a shortened copy.
    copies = (body for body in bodies if attribute(body, "lang") == attribute(bodies[0], "lang"))
    text = max(map(_original, copies), key=len, default="")
    ids = (_REVIEW_ID.search(attribute(tag, "id")) for tag in tags)
    key = next((found[1] for found in ids if found), None) or make_key(title, text, date, rating)
    return Review(
        key=key,
        id=key,
        text=text,
        title=title or None,
        rating=rating,
        date=date,
        verified=any(having(tags, "data-hook", "avp-badge")),
        vine=_is_vine(tags),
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
    explained = ("title", "date", "star", "format-strip", "badge", "vote", "translat", "original")
    pending = tags[:1]
    while pending:
        tag = pending.pop()
        marks = f"{attribute(tag, 'data-hook')} {attribute(tag, 'class')}".lower()
        if not any(mark in marks for mark in explained):
            if any(isinstance(child, str) and len(child.split()) > 3 for child in tag.contents):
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


def read_facts(listing: Listing, tags: list[Tag]) -> Listing:
    def first(hooks: tuple[str, ...], ids: tuple[str, ...]) -> str:
        found = (*named(tags, "data-hook", *hooks), *named(tags, "id", *ids))
        return next(filter(None, map(text_of, found)), "")

    return replace(
        listing,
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
