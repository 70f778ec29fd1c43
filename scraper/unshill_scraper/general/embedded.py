"""The reviews that a page states as data: schema.org's JSON-LD and microdata, or a named site's own JSON."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from lxml.html import HtmlElement

from unshill_scraper.cards.dating import day_in
from unshill_scraper.cards.fields import Card, read_card
from unshill_scraper.elements import line_of, parse_block, select
from unshill_scraper.general import words
from unshill_scraper.general.rule import About
from unshill_scraper.numbers import as_stars, decimals, read_count
from unshill_scraper.picking import decode, get
from unshill_scraper.sites import Rules

MICRODATA_REVIEW = '[itemprop="review"], [itemprop="reviews"][itemscope], [itemtype$="/Review"]'
_ARTICLES = {"Article", "NewsArticle", "BlogPosting", "ReviewNewsArticle", "TechArticle"}
# Their comments may have stars, but sell nothing.
_DISCUSSIONS = {"Recipe", "DiscussionForumPosting", "QAPage"}
# What a shop says of itself, on every page.
_THE_SHOP_ITSELF = {"Organization", "OnlineStore", "WebSite"}

_LISTS = {"ItemList", "ListItem", "OfferCatalog"}
_LAST_COMMA = re.compile(r",(?=\s*[]}])")

Node = dict[str, Any]


@dataclass(frozen=True, slots=True)
class PageData:
    reviews: list[Card]
    about: About
    # It states an offer or an average rating.
    is_listing: bool
    # Its address says so.
    lists_reviews: bool
    is_article: bool
    is_discussion: bool


def _nodes(root: Any) -> Iterator[tuple[Node, Node]]:
    """Each object, with the one that holds it."""
    pending: list[tuple[Any, Node]] = [(root, {})]
    while pending:
        value, holder = pending.pop()
        if isinstance(value, dict):
            yield value, holder
            pending += [(child, value) for child in reversed(value.values())]
        elif isinstance(value, list):
            pending += [(child, holder) for child in reversed(value)]


def _types(node: Node) -> set[str]:
    stated = node.get("@type")
    names = (str(each).rpartition("/")[2] for each in (stated if isinstance(stated, list) else [stated]))
    return {name[:1].upper() + name[1:] for name in names}


def _json_ld(text: str) -> Any:
    """Shops write it by template: in a comment for old browsers, and with a comma after the last entry."""
    objects = text[text.find("{") : text.rfind("}") + 1]
    return decode(text) or decode(f"[{_LAST_COMMA.sub('', objects)}]")


def _first(value: object) -> object:
    return value[0] if isinstance(value, list) and value else value


def _plain(value: object) -> str:
    if not isinstance(value, str):
        return ""
    text = html.unescape(value)
    if "</" in text or "<br" in text:
        return line_of(parse_block(f"<div>{text}</div>"))
    return " ".join(text.encode(errors="replace").decode().split())


def _name(value: object) -> str:
    return _plain(get(_first(value), "name") or _first(value))


def _stars(stated: object) -> float | None:
    rating = _first(stated) if isinstance(_first(stated), dict) else {"ratingValue": stated}
    value, best = (
        next(iter(decimals(str(get(rating, name)))), None) for name in ("ratingValue", "bestRating")
    )
    if not value:
        return None
    return as_stars(value, best or next(top for top in (5, 10, max(100, value)) if value <= top))


def _card(text: object, title: object, rating: object, date: object, month_first: bool) -> Card:
    body = _plain(text)
    return Card(
        text=body,
        title=_plain(title) or None,
        rating=_stars(rating),
        date=day_in(_plain(date), month_first),
        altered="cut" if body.endswith("…") else None,
    )


def _are_customers(
    reviews: Sequence[tuple[Node, Node]], nodes: Sequence[Node], is_called_a_review: bool
) -> bool:
    """An editor marks up reviews too: one alone, or one each for many things, or all under one name."""
    things = {_name(review.get("itemReviewed")) or _name(holder) for review, holder in reviews}
    authors = {_name(review.get("author")) for review, _ in reviews}
    writers = {_name(node.get("author")) for node in nodes if _types(node) & _ARTICLES} - {""}
    if authors <= writers | things - {""} or (
        len(authors) < 2 and any("positiveNotes" in review for review, _ in reviews)
    ):
        return False
    of_one_product = len({_name(holder) or id(review) for review, holder in reviews}) == 1
    if len(things) > 1 and 2 * len(things) > len(reviews) and not of_one_product:
        return False
    if len(authors) > 1:
        return True
    by_a_firm = any(get(review, "author.@type") == "Organization" for review, _ in reviews)
    is_rated_by_many = len(reviews) > 2 or any("aggregateRating" in node for node in nodes)
    return is_rated_by_many and not (by_a_firm or is_called_a_review)


def _about(document: HtmlElement, nodes: Sequence[Node]) -> About:
    rated = [node for node in nodes if isinstance(node.get("aggregateRating"), dict)]
    # A shop's own rating often comes before its product's.
    thing = min(rated, key=lambda node: not _types(node) & {"Product", "ProductGroup"}, default={})
    total = thing.get("aggregateRating", {})
    title = line_of(document.find("head/title"))
    # A page may have several main headings. Its own is the one in its title.
    headings = [*sorted(map(line_of, document.iter("h1")), key=lambda heading: heading not in title), title]
    return About(
        name=(_name(thing) or next(filter(None, headings), ""))[:500] or None,
        average=_stars(total),
        rating_count=read_count(str(total.get("ratingCount") or total.get("reviewCount"))),
    )


def _hidden_microdata(document: HtmlElement, month_first: bool) -> Iterator[Card]:
    """Microdata with visible text is a card, and is read as one."""
    for review in select(document, MICRODATA_REVIEW) if document.xpath("//@itemprop") else ():
        for body in review.xpath(".//*[@itemprop='reviewBody' and @content and not(normalize-space())]")[:1]:
            card = read_card(review, {"text": None}, month_first)
            yield card.model_copy(update={"text": _plain(body.get("content"))})


def page_data(document: HtmlElement, path: str, month_first: bool) -> PageData:
    scripts = [_json_ld(script.text or "") for script in document.iter("script")]
    pairs = list(_nodes(scripts))
    nodes = [node for node, _ in pairs]
    types = set().union(*map(_types, nodes))
    # The products of a category page, each with a sample of its reviews.
    tiles = {id(node) for node, holder in pairs if _types(holder) & _LISTS and not _types(node) & _LISTS}
    is_called_a_review = bool(words.EDITORS_REVIEW.search(line_of(document.find(".//h1"))))
    stated = [
        (node, holder)
        for node, holder in pairs
        if _types(node) & {"Review", "UserReview"} or ("reviewBody" in node and "@type" not in node)
        if not (_types(holder) & _THE_SHOP_ITSELF or id(holder) in tiles)
    ]
    reviews = [
        _card(
            node.get("reviewBody") or node.get("description") or node.get("text"),
            node.get("name") or node.get("headline"),
            node.get("reviewRating"),
            node.get("datePublished") or node.get("dateCreated"),
            month_first,
        )
        for node, _ in (stated if _are_customers(stated, nodes, is_called_a_review) else ())
    ]
    types |= {kind.rpartition("/")[2] for kind in document.xpath("//@itemtype")}
    if document.xpath("boolean(//@class[contains(., 'recipe-instruction')])"):
        types.add("Recipe")
    sells = "Offer" in types or any("offers" in node for node in nodes)
    rated = "AggregateRating" in types or any("aggregateRating" in node for node in nodes)
    return PageData(
        [card for card in dict.fromkeys(reviews or _hidden_microdata(document, month_first)) if card.text],
        _about(document, nodes),
        is_listing=sells or rated,
        lists_reviews=bool(words.REVIEW.search(unquote(path))),
        is_article=not rated and (bool(types & _ARTICLES) or (is_called_a_review and not sells)),
        is_discussion=bool(types & _DISCUSSIONS) and not sells,
    )


def site_reviews(entries: Sequence[Any], rules: Rules, month_first: bool) -> list[Card]:
    """From the JSON that a named site's `embedded` rule describes."""
    paths = rules["embedded"]["review"]
    cards = []
    for entry in entries:
        text, title, stars, date = (get(entry, paths[name]) for name in ("text", "title", "rating", "date"))
        card = _card(text, title, {"ratingValue": stars}, date, month_first)
        written, shown = (get(entry, path) for path in paths["languages"])
        if written and shown and written != shown:
            card = card.model_copy(update={"altered": "translated"})
        labels, verified = paths["verified"]
        card = card.model_copy(update={"verified": verified in str(get(entry, labels))})
        if card.text or card.rating:
            cards.append(card)
    return cards
