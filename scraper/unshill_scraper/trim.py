"""Does to a saved page what the extension does to a live one, by the same rules."""

import copy
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import lxml.html
from lxml.html import HtmlElement

from unshill_scraper.elements import BLOCK_DEPTH, nests_deeper, remove, select
from unshill_scraper.picking import decode, get, pick
from unshill_scraper.sites import GENERAL, SITES, Rules, reader

_LONGEST_VALUE = 1000


def _keep_attributes(root: HtmlElement, rules: Rules) -> None:
    names = set(rules["keep_attributes"])
    prefixes = tuple(name.removesuffix("*") for name in names if name.endswith("*"))
    also = {name: set(select(root, selector)) for name, selector in rules["keep_on"].items()}
    for element in root.iter("*"):
        for name, value in element.items():
            listed = name in names or name.startswith(prefixes) or element in also.get(name, ())
            if not listed or len(value) > _LONGEST_VALUE:
                with suppress(KeyError, ValueError):  # lxml parses names that it cannot look up, such as "{{"
                    del element.attrib[name]


def _trimmed(element: HtmlElement, rules: Rules) -> str:
    if nests_deeper(element, BLOCK_DEPTH):
        return ""
    clone = copy.deepcopy(element)
    remove(clone, select(clone, rules["drop"]))
    for name in select(clone, rules["withhold"]):
        name.text = None
        del name[:]
    _keep_attributes(clone, rules)
    return str(lxml.html.tostring(clone, encoding="unicode", with_tail=False))


def trim_each(elements: Iterable[HtmlElement], rules: Rules) -> list[str]:
    return [_trimmed(element, rules) for element in elements]


def trim(document: HtmlElement, site: str) -> tuple[list[str], list[str], dict[str, Any] | None]:
    """The page's blocks, facts and state."""
    rules = SITES[site]
    blocks = trim_each(select(document, rules["block"]), rules)
    facts = trim_each((found[0] for fact in rules["facts"] if (found := select(document, fact))), rules)
    if not (rules["state"] and blocks):
        return blocks, facts, None
    return blocks, facts, reader(site).saved_state(document, blocks)


def embedded_in(document: HtmlElement, rules: Rules) -> list[Any] | None:
    """The listed fields of the reviews that the site embeds."""
    where = rules["embedded"]
    for script in select(document, where["script"]) if where else ():
        if isinstance(entries := get(decode(script.text or ""), where["path"]), list):
            return [pick(entry, where["fields"]) for entry in entries]
    return None


def make_snapshot(document: HtmlElement) -> None:
    """Cuts the page down, in place, to what the general reader may see."""
    # A browser saves a shadow root as a template, and the extension sends it under this name.
    for template in document.iter("template"):
        if template.get("shadowrootmode") or template.get("shadowmode"):
            template.tag = "shadow-root"
    remove(document, select(document, GENERAL["drop"]))
    _keep_attributes(document, GENERAL)
