"""From a card and a description of its parts to a review."""

import datetime
import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import Any, Literal

from lxml.html import HtmlElement
from pydantic import BaseModel, ConfigDict, Field, field_validator

from unshill_scraper.cards.dating import date_in
from unshill_scraper.cards.stars import rating_in
from unshill_scraper.elements import line_of, select
from unshill_scraper.numbers import as_stars, read_count, read_stars
from unshill_scraper.records import Review, make_key

# By the name of the part: a selector, or {select, nth, attribute, pattern}, or a list of those to try.
Fields = Mapping[str, Any]

_ELLIPSIS = re.compile(r"(?:…|\.\.\.)$")
# Such as "[This review was collected as part of a promotion.]"
_NOTICE = re.compile(r"^\[[^]]{0,100}\] ?(?=.)")
_OPENING = 70


class Card(BaseModel):
    """A review before it has a key."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    text: str
    title: str | None = None
    rating: float | None = Field(default=None, ge=1, le=5)
    date: datetime.date | None = None
    approximate_date: bool = False
    altered: Literal["cut", "translated"] | None = None
    verified: bool | None = None
    reviewer_reviews: int | None = Field(default=None, ge=0, le=10**9)

    @field_validator("title")
    @classmethod
    def _has_words(cls, title: str | None) -> str | None:
        return title if title and any(map(str.isalpha, title)) else None


def _places(card: HtmlElement, spec: Any) -> Iterator[tuple[HtmlElement, Mapping[str, Any]]]:
    for each in spec if isinstance(spec, list) else [spec] if spec else []:
        place: Mapping[str, Any] = {"select": each} if isinstance(each, str) else each
        for element in select(card, place["select"])[place.get("nth", 0) :]:
            yield element, place


def part(card: HtmlElement, spec: Any) -> HtmlElement | None:
    return next((element for element, _ in _places(card, spec)), None)


def value(card: HtmlElement, spec: Any) -> str | None:
    for element, place in _places(card, spec):
        text = element.get(place["attribute"], "") if "attribute" in place else line_of(element)
        if "pattern" in place:
            found = re.search(place["pattern"], text[:1000])
            text = found[found.lastindex or 0] if found else ""
        if text:
            return text
    return None


def _rating(card: HtmlElement, spec: Any, body: HtmlElement | None, scale: float) -> float | None:
    stars = part(card, spec) if spec else card
    if stars is not None and (mark := rating_in(stars, body)):
        best = mark.best or scale
        return as_stars(mark.value, best)
    # Where the rules say that this is the rating, its label may be in any language.
    return read_stars(value(card, spec) or "")


def read_card(card: HtmlElement, fields: Fields, month_first: bool, scale: float = 5) -> Card:
    """The rating and the date are looked for in the whole card unless the fields say where."""
    body, title = part(card, fields["text"]), part(card, fields.get("title"))
    day = part(card, fields["date"]) if "date" in fields else card
    date, approximate = (None, False) if day is None else date_in(day, month_first, body, title)
    text = line_of(body)
    altered: Literal["cut", "translated"] | None = None
    if value(card, fields.get("translated")):
        altered = "translated"
    elif _ELLIPSIS.search(text) and part(card, fields.get("cut")) is not None:
        altered = "cut"
    return Card(
        text=text,
        title=line_of(title) or None,
        rating=_rating(card, fields.get("rating"), body, scale),
        date=date,
        approximate_date=approximate,
        altered=altered,
        verified=True if value(card, fields.get("verified")) else None,
        reviewer_reviews=read_count(value(card, fields.get("reviewer_reviews")) or ""),
    )


def letters(text: str) -> str:
    """What stays the same however a page spaces, escapes or punctuates a text."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text)).casefold()


def opening(text: str) -> str:
    """Shared by a review and the teaser that cuts it short."""
    return letters(_NOTICE.sub("", text[: 8 * _OPENING]))[:_OPENING]


class Keys:
    """Names one page's reviews. Every key is a hash with the site in it, so no page can choose one."""

    def __init__(self, site: str) -> None:
        self._site = site
        self._seen: dict[str, list[tuple[object, str]]] = {}

    def by_words(self, card: Card, author: str | None = None) -> str:
        """For a review without an id. It must be the same from a card as from embedded data."""
        day = None if card.approximate_date else card.date
        start = opening(card.text)
        # Many people write "Great product". A longer opening outlasts a change of stars or an added line.
        short = (
            (opening(card.title or "") if not start else "", day, card.rating)
            if len(start) < _OPENING
            else ()
        )
        stem = make_key(self._site, start, *short)
        # The same words under another name or date are a copy, and not the same review again.
        writer, whole = (author, day), letters(card.text)
        seen = self._seen.setdefault(stem, [])
        for number, (other, text) in enumerate(seen):
            if other == writer and (whole.startswith(text) or text.startswith(whole)):
                return make_key(stem, number)
        seen.append((writer, whole))
        return make_key(stem, len(seen) - 1)

    def review(self, card: Card, key: str, account: str | None = None, id: str | None = None) -> Review:
        reviewer = account and make_key(self._site, "reviewer", account)
        return Review(**dict(card), key=key, id=id or key, reviewer=reviewer)
