"""Look-ups in lxml trees, for whole pages and for cards that are read by selectors."""

import re
from collections.abc import Iterable
from functools import lru_cache

import lxml.etree
import lxml.html
from lxml.cssselect import CSSSelector
from lxml.html import HtmlElement

# Reading slows down with the square of the depth.
BLOCK_DEPTH = 100
_BREAKS = frozenset(
    ("br", "p", "div", "li", "ul", "ol", "blockquote", "tr", "td", "section", "dt", "dd", "hr", "pre")
) | {f"h{level}" for level in range(1, 7)}
_DROPPED = "unshill-dropped"
# The attributes in which a page says what an element is.
HOOKS = ("itemprop", "data-testid", "data-test-id", "data-test", "data-automation", "data-hook", "data-qa")
NAMING = frozenset(("class", "id", *HOOKS))
# lxml.html would choose each element's class in Python, which takes a tenth of the time to read a page.
_ONE_CLASS = lxml.etree.ElementDefaultClassLookup(element=HtmlElement)
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")


@lru_cache(maxsize=1024)
def compiled(selector: str) -> CSSSelector:
    return CSSSelector(selector, translator="html")


def select(root: HtmlElement, selector: str) -> list[HtmlElement]:
    return list(compiled(selector)(root))


def nests_deeper(element: HtmlElement, levels: int) -> bool:
    """The element itself is the first level."""
    return bool(element.xpath("boolean(." + "/*" * levels + ")"))


def parse_html(html: str) -> HtmlElement | None:
    # As bytes with a stated encoding, so that lxml ignores the one that the page declares.
    parser = lxml.html.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    parser.set_element_class_lookup(_ONE_CLASS)
    try:
        return lxml.html.document_fromstring(html.encode(errors="replace"), parser)
    except lxml.etree.ParserError:
        return None


def parse_block(html: str) -> HtmlElement | None:
    document = parse_html(f"<body>{html}")
    # Two of the levels are <html> and <body>.
    return None if document is None or nests_deeper(document, BLOCK_DEPTH + 2) else document.find("body/*")


def remove(root: HtmlElement, unwanted: Iterable[HtmlElement]) -> None:
    for element in list(unwanted):
        if element is not root:
            element.tag = _DROPPED
    # Unlike `drop_tree`, this takes control characters in the text that follows.
    lxml.etree.strip_elements(root, _DROPPED, with_tail=False)


def line_of(element: HtmlElement | None) -> str:
    """The text on one line. Line breaks and paragraph edges become a space; inline tags do not."""
    if element is None:
        return ""
    if not len(element):
        return "" if element.tag == "script" else own_text(element)
    pieces = []
    for event, node in lxml.etree.iterwalk(element, events=("start", "end")):
        tag = node.tag
        if tag in _BREAKS:
            pieces.append(" ")
        if event == "start":
            pieces.append("" if tag == "script" else node.text or "")
        elif node is not element:
            pieces.append(node.tail or "")
    return " ".join("".join(pieces).split())


def own_text(element: HtmlElement) -> str:
    """Without the text of its children."""
    text = element.text or ""
    for child in element:
        text += f" {child.tail or ''}"
    return " ".join(text.split())


def names_of(element: HtmlElement) -> str:
    """What the markup calls it, as lower-case words: "reviewCard_3x" gives "review card x"."""
    names = str(element.tag)
    for name, value in element.items():
        if name in NAMING:
            names += f" {value}"
    return words_in(names)


@lru_cache(maxsize=8192)
def words_in(names: str) -> str:
    return " ".join(_WORD.findall(names)).lower()


def holds(outer: HtmlElement, inner: HtmlElement | None) -> bool:
    return inner is not None and (inner is outer or outer in inner.iterancestors())
