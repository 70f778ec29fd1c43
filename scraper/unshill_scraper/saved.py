"""Reads a whole saved page, through the same route as the blocks of a live one."""

import email
import email.policy
import re
from dataclasses import replace

import lxml.etree
import lxml.html
from bs4 import UnicodeDammit
from lxml.html import HtmlElement

from unshill_scraper.addresses import SITE_NAMES, is_wall, listing_at, locate, require_address
from unshill_scraper.blocks import read_at
from unshill_scraper.records import Address, Page, UnsupportedPage
from unshill_scraper.sites import SITES
from unshill_scraper.trim import nests_deeper, select, trim

# Browsers build nothing deeper than 512 levels, and from 2,048 on lxml drops the rest of the page.
PAGE_DEPTH = 900  # lxml for Windows refuses a path of 1,000 steps
_HEAD = 4096
# As noted by a browser's "Save page as", in its single-file form, and by the SingleFile add-on.
_SAVED_FROM = re.compile(
    r"(?:saved from url=\(\d+\)|Content-Location: |^ ?url: )(https?://\S+)", re.MULTILINE
)
_SINGLE_FILE = re.compile(r"\A[\w-]+: .*^Content-Type: multipart/related", re.MULTILINE | re.DOTALL)
_OWN_ADDRESS = "//link[@rel='canonical']/@href | //meta[@property='og:url']/@content"


def read_page(html: bytes | str, url: str | None = None) -> Page:
    """Without a URL, the page's own is used; if it names none, `listing` is None.

    Raises UnsupportedPage when the page is of no known site.
    """
    text = _decode(html)
    document = parse_document(text)
    address = require_address(url) if url else _own_address(text, document)
    rules = SITES[address.site]
    if is_wall(address):
        return Page(None, [], "wall")
    blocks, facts, state = trim(document, address.site)
    if not blocks and select(document, rules["wall"]):
        return Page(None, [], "wall")
    if listing_at(address) is None and (address.host or not blocks):
        return Page(None, [], "not_listing")
    page = read_at(address, blocks, facts, state)
    if not blocks and select(document, rules["review_hint"]):
        return replace(page, status="unreadable")
    return page


def _decode(html: bytes | str) -> str:
    if isinstance(html, str):
        return html
    return (html and UnicodeDammit(html, user_encodings=["utf-8"], is_html=True).unicode_markup) or ""


def parse_document(text: str) -> HtmlElement:
    if _SINGLE_FILE.match(text[:_HEAD]):
        archive = email.message_from_bytes(text.encode(errors="replace"), policy=email.policy.default)
        part = archive.get_body(("html",))
        payload = part.get_payload(decode=True) if part else None
        text = _decode(payload) if isinstance(payload, bytes) else ""
    # As bytes with a stated encoding, so that lxml ignores the one that the page declares.
    parser = lxml.html.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True)
    try:
        document = lxml.html.document_fromstring(text.encode(errors="replace"), parser)
    except lxml.etree.ParserError:
        raise UnsupportedPage("The file is empty or is not a web page.") from None
    if nests_deeper(document, PAGE_DEPTH):
        raise UnsupportedPage(f"The page's tags are nested more than {PAGE_DEPTH:,} deep. Save it again.")
    return document


def _own_address(text: str, document: HtmlElement) -> Address:
    urls = (*_SAVED_FROM.findall(text[:_HEAD]), *document.xpath(_OWN_ADDRESS))
    addresses = [address for url in urls if (address := locate(url))]
    if addresses:
        return next((address for address in addresses if listing_at(address)), addresses[0])
    for site, rules in SITES.items():
        if any(select(document, rules[part]) for part in ("block", "wall", "search_result")):
            return Address(site)
    raise UnsupportedPage(
        f"This does not look like a saved {SITE_NAMES} page. If it is one, give its address as well."
    )
