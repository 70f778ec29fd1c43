"""Small pieces of HTML as BeautifulSoup trees.

Look-ups are plain loops over a list of tags: CSS selectors cost more than parsing the block does.
"""

import re
from collections.abc import Iterator

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString

BREAKS = frozenset(
    ("br", "p", "div", "li", "ul", "ol", "blockquote", "tr", "td", "section", "dt", "dd", "hr", "pre")
) | {f"h{level}" for level in range(1, 7)}
_SURROGATE = re.compile("[\ud800-\udfff]")
# Parsing and reading both slow down with the square of the depth.
BLOCK_DEPTH = 100


class _TooDeep(Exception):
    pass


class _ShallowSoup(BeautifulSoup):
    def pushTag(self, tag: Tag) -> None:
        if len(self.tagStack) >= BLOCK_DEPTH + 3:  # the document, <html> and <body>
            raise _TooDeep
        super().pushTag(tag)


def parse(html: str) -> list[Tag]:
    """Every tag, in document order. None at all if they nest deeper than BLOCK_DEPTH."""
    try:
        # A browser can send half an emoji, which lxml refuses.
        soup = _ShallowSoup("<body>" + _SURROGATE.sub("\ufffd", html), "lxml", multi_valued_attributes=None)
    except _TooDeep:
        return []
    return inside(soup.body) if soup.body else []


def inside(tag: Tag) -> list[Tag]:
    return [node for node in tag.descendants if isinstance(node, Tag)]


def attribute(tag: Tag, name: str) -> str:
    return str(tag.attrs.get(name, ""))


def having(tags: list[Tag], name: str, *parts: str) -> Iterator[Tag]:
    """Tags whose attribute contains one of the parts; the first part's matches come first."""
    return (tag for part in parts for tag in tags if part in tag.attrs.get(name, ""))


def named(tags: list[Tag], name: str, *values: str) -> Iterator[Tag]:
    """Tags whose attribute equals one of the values; the first value's matches come first."""
    return (tag for value in values for tag in tags if tag.attrs.get(name) == value)


def text_of(tag: Tag | None) -> str:
    """The text on one line. Line breaks and paragraph edges become a space; inline tags do not."""
    pieces = []
    pending: list[object] = [tag]
    while pending:
        node = pending.pop()
        if isinstance(node, Tag):
            edge = " " if node.name in BREAKS else ""
            pending += [edge, *reversed(node.contents), edge]
        # Comments and scripts are subclasses of NavigableString.
        elif type(node) in (str, NavigableString):
            pieces.append(str(node))
    return " ".join("".join(pieces).split())


def word_count(text: str) -> int:
    """Japanese and Chinese have no spaces, and about three characters to a word."""
    return len(text.split()) + len(re.findall("[\u3040-\u9fff]", text)) // 3
