"""Look-ups by attribute, for the readers of Amazon and Yelp, where a card is a plain list of tags."""

import re
from collections.abc import Iterable, Iterator, Sequence

from lxml.html import HtmlElement

from unshill_scraper.elements import parse_block

Tags = Sequence[HtmlElement]


def parse(html: str) -> list[HtmlElement]:
    """Every tag, in document order. None at all if they nest too deep."""
    block = parse_block(html)
    # A script can nest tags in a way that a parser will not, which leaves the rest of a card after it.
    return [] if block is None else [tag for top in (block, *block.itersiblings()) for tag in top.iter()]


def inside(tag: HtmlElement) -> list[HtmlElement]:
    return list(tag.iterdescendants())


def having(tags: Tags, name: str, *parts: str) -> list[HtmlElement]:
    """Tags whose attribute contains one of the parts; the first part's matches come first."""
    return [tag for part in parts for tag in tags if part in tag.get(name, "")]


def named(tags: Tags, name: str, *values: str) -> list[HtmlElement]:
    """Tags whose attribute equals one of the values; the first value's matches come first."""
    return [tag for value in values for tag in tags if tag.get(name) == value]


def first(tags: Iterable[HtmlElement]) -> HtmlElement | None:
    return next(iter(tags), None)


def loose_texts(tag: HtmlElement) -> Iterator[str]:
    """The pieces of text between its children."""
    return filter(None, (tag.text, *(child.tail for child in tag)))


def word_count(text: str) -> int:
    """Japanese and Chinese have no spaces, and about three characters to a word."""
    return len(text.split()) + len(re.findall("[\u3040-\u9fff]", text)) // 3
