"""A rule inferred for one page, and the reading of cards by it."""

import re
from typing import Any, Literal

from cssselect import SelectorError
from lxml.etree import XPathError
from lxml.html import HtmlElement
from pydantic import BaseModel, ConfigDict, Field, field_validator

from unshill_scraper.cards.fields import Card, Keys, letters, opening, part, read_card
from unshill_scraper.cards.marks import is_rating_label
from unshill_scraper.elements import compiled, line_of, names_of, own_text, parse_block
from unshill_scraper.general import words
from unshill_scraper.general.sections import whole_text
from unshill_scraper.general.tidying import LONGEST_LABEL, tidy, tidy_body
from unshill_scraper.records import Address, Review
from unshill_scraper.sites import GENERAL, NO_ELEMENT

MOST_REVIEWS = 1000


class Place(BaseModel):
    select: str = Field(max_length=1000)
    nth: int = 0

    @field_validator("select")
    @classmethod
    def _compiles(cls, selector: str) -> str:
        try:
            compiled(selector)
        except (SelectorError, XPathError, RecursionError) as error:
            raise ValueError("not a selector") from error
        return selector


class About(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    name: str | None = Field(default=None, max_length=500)
    average: float | None = Field(default=None, ge=1, le=5)
    rating_count: int | None = Field(default=None, ge=0, le=10**9)


class Rule(BaseModel):
    """It travels to the content script and comes back with each page of blocks."""

    block: str = NO_ELEMENT
    badge_after: str = NO_ELEMENT
    text: Place = Place(select=NO_ELEMENT)
    title: Place | None = None
    # The site's words inside every review, such as its questions. They would make all the reviews copies.
    small_print: list[str] = Field(default=[], max_length=20)
    scale: float = Field(default=5, ge=5, le=100)
    month_first: bool = False
    # What tells a review from something else that `block` matches, such as the summary above the list.
    needs: Literal["date", "rating", "text", "known"] = "text"
    # The reviews in the page's data. They say more than their cards, and may have none.
    known: list[Card] = Field(default=[], max_length=MOST_REVIEWS)
    # This named site is always read so: its layout has not changed.
    expected: bool = False
    about: About = About()

    def as_site(self) -> dict[str, Any]:
        return GENERAL | self.model_dump(mode="json")


def labels_in(card: HtmlElement) -> list[str]:
    return [text for element in card.iter() if 0 < len(text := own_text(element)) < LONGEST_LABEL]


def is_verified(card: HtmlElement) -> bool:
    stated = "descendant-or-self::*[@data-verified-buyer='true' or @data-verified='buyer']"
    return bool(card.xpath(stated)) or any(map(words.VERIFIED.search, labels_in(card)))


def author_of(card: HtmlElement) -> str | None:
    """Only to tell two cards apart. It is kept nowhere."""
    named = (each for each in card.iterdescendants() if words.AUTHOR.search(names_of(each)))
    return next((text for text in map(line_of, named) if 1 < len(text) < LONGEST_LABEL), None)


def account_of(card: HtmlElement, body: HtmlElement | None) -> str | None:
    quoted = set() if body is None else set(body.iter("a"))
    links = (words.PROFILE_LINK.search(a.get("href", "")) for a in card.iter("a") if a not in quoted)
    # Without a digit it may be a page such as /user/login, which would make all the reviewers one.
    return next((found[1] for found in links if found and re.search(r"\d", found[1])), None)


def read_by(rule: Rule, card: HtmlElement) -> Card:
    """Changes the element."""
    labels = labels_in(card)
    tidy(card)
    fields = {"text": rule.text.model_dump(), "title": rule.title and rule.title.model_dump()}
    body = part(card, fields["text"])
    in_sections = None
    if body is not None:
        in_sections = whole_text(card, body)
        tidy_body(body, rule.small_print)
    found = read_card(card, fields, rule.month_first, rule.scale)
    text, altered = in_sections or found.text, None
    if text.endswith(("…", "...")):  # the whole may be there too, hidden
        wholes = (line_of(each) for each in card.iter() if own_text(each))
        text = max([text, *(each for each in wholes if each.startswith(text.rstrip(". …")))], key=len)
    if any(map(words.SEE_ORIGINAL.match, labels)):
        altered = "translated"
    elif text.endswith("…") or (text.endswith("...") and any(map(words.READ_MORE.match, labels))):
        altered = "cut"
    elif not text and any("spoiler" in label.lower() for label in labels):
        altered = "cut"  # hidden until asked for
    return found.model_copy(update={"text": text, "altered": altered, "verified": is_verified(card) or None})


class RuleReader:
    def __init__(self, address: Address, rule: Rule) -> None:
        self._rule = rule
        self._keys = Keys(address.site)
        self._known = [(letters(card.text), card) for card in rule.known]
        self._shown: set[Card] = set()

    def read(self, block: str) -> Review | None:
        element = parse_block(block)
        if element is None:
            return None
        card = read_by(self._rule, element)
        if known := self._same_review(card):
            self._shown.add(known)
            card = _merged(card, known)
        elif not self._is_review(card) or _is_summary(element, card) or _is_reply(element, card):
            return None
        account = account_of(element, part(element, self._rule.text.model_dump()))
        return self._keys.review(card, self._keys.by_words(card, author_of(element)), account)

    def without_a_card(self) -> list[Review]:
        cards = [card for card in self._rule.known if card not in self._shown]
        return [self._keys.review(card, self._keys.by_words(card)) for card in cards]

    def _is_review(self, card: Card) -> bool:
        if words.PLACEHOLDER.fullmatch(card.text):
            return False
        if self._rule.needs == "known" or is_rating_label(card.text):
            return bool(card.date and card.rating)
        if not card.text:
            return bool(card.date and (card.rating or card.title))
        return bool(card.date or getattr(card, self._rule.needs))

    def _same_review(self, card: Card) -> Card | None:
        shown = letters(card.text)
        may_be_cut = card.altered == "cut" or len(opening(card.text)) < len(shown)
        same = [
            known
            for whole, known in self._known
            if shown
            and (whole == shown or (may_be_cut and (whole.startswith(shown) or shown.startswith(whole))))
            and opening(known.text).startswith(opening(card.text))
            and (card.rating is None or known.rating in (None, card.rating))
            and not _days_apart(card, known)
        ]
        return next((known for known in same if known not in self._shown), same[0] if same else None)


def _is_summary(element: HtmlElement, card: Card) -> bool:
    """An average or a histogram's row, which can have the markup of the reviews beside it."""
    if not card.text:
        return any(map(words.SUMMARY.fullmatch, labels_in(element)))
    is_average = card.rating and card.rating % 1 and len(card.text) < 40 and words.REVIEW.search(card.text)
    is_a_figure = is_average or words.TALLY.fullmatch(card.text)
    return bool(words.SUMMARY.fullmatch(card.text) or (is_a_figure and not card.date))


def _is_reply(element: HtmlElement, card: Card) -> bool:
    """The shop's answer may be a card of its own."""
    return card.rating is None and bool(words.REPLY.search(names_of(element)))


def _days_apart(card: Card, known: Card) -> bool:
    """More than a time zone explains."""
    return bool(
        card.date and known.date and not card.approximate_date and abs(card.date - known.date).days > 1
    )


def _merged(card: Card, known: Card) -> Card:
    stated = {name: value for name, value in known if value is not None}
    if len(letters(known.text)) <= len(letters(card.text)):
        del stated["text"]
    elif card.altered == "cut":
        stated["altered"] = known.altered
    if known.date is None:
        del stated["approximate_date"]
    return card.model_copy(update=stated)
