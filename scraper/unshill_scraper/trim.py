"""Does to a saved page what the extension does to a live one, by the same rules.

lxml finds the few pieces that matter, so that BeautifulSoup never builds a whole 2 MB page.
"""

import copy
from contextlib import suppress
from functools import cache
from typing import Any

import lxml.etree
import lxml.html
from lxml.cssselect import CSSSelector
from lxml.html import HtmlElement

from unshill_scraper.markup import BLOCK_DEPTH
from unshill_scraper.sites import SITES, reader

_DROPPED = "unshill-dropped"


@cache
def _compiled(selector: str) -> CSSSelector:
    return CSSSelector(selector, translator="html")


def select(root: HtmlElement, selector: str) -> list[HtmlElement]:
    return list(_compiled(selector)(root))


def nests_deeper(element: HtmlElement, levels: int) -> bool:
    """The element itself is the first level."""
    return bool(element.xpath("boolean(." + "/*" * levels + ")"))


def _trimmed(element: HtmlElement, site: str) -> str:
    if nests_deeper(element, BLOCK_DEPTH):
        return ""
    rules = SITES[site]
    clone = copy.deepcopy(element)
    for unwanted in select(clone, rules["drop"]):
        if unwanted is not clone:
            unwanted.tag = _DROPPED
    # Unlike `drop_tree`, this takes control characters in the text that follows.
    lxml.etree.strip_elements(clone, _DROPPED, with_tail=False)
    for tag in clone.iter("*"):
        for name in set(tag.attrib).difference(rules["keep_attributes"]):
            with suppress(ValueError):  # lxml parses names that it cannot look up, such as "{{"
                del tag.attrib[name]
    return str(lxml.html.tostring(clone, encoding="unicode", with_tail=False))


def trim(document: HtmlElement, site: str) -> tuple[list[str], list[str], dict[str, Any] | None]:
    """The page's blocks, facts and state."""
    rules = SITES[site]
    blocks = [_trimmed(block, site) for block in select(document, rules["block"])]
    facts = [_trimmed(found[0], site) for fact in rules["facts"] if (found := select(document, fact))]
    if not (rules["state"] and blocks):
        return blocks, facts, None
    return blocks, facts, reader(site).saved_state(document, blocks)
