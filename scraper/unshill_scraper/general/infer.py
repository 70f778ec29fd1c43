"""From a snapshot of a page to the rule that reads its reviews."""

import copy
import json
from collections.abc import Iterator, Sequence
from importlib.resources import files
from typing import Any

from lxml.html import HtmlElement

from unshill_scraper.addresses import is_wall, listing_at, require_address
from unshill_scraper.cards.dating import slashes_put_month_first
from unshill_scraper.cards.fields import opening, part
from unshill_scraper.cards.marks import marks_on
from unshill_scraper.cards.stars import rating_in
from unshill_scraper.elements import BLOCK_DEPTH, line_of, nests_deeper, parse_html, select
from unshill_scraper.general import lists, vetting
from unshill_scraper.general.embedded import MICRODATA_REVIEW, PageData, page_data, site_reviews
from unshill_scraper.general.parts import small_print_in, text_and_title
from unshill_scraper.general.rule import MOST_REVIEWS, Place, Rule, read_by
from unshill_scraper.general.runs import as_card, holder_of, runs_from
from unshill_scraper.general.selectors import block_selector, shared_selectors
from unshill_scraper.general.tidying import tidy
from unshill_scraper.records import Address, UnsupportedPage
from unshill_scraper.sites import GENERAL, NO_ELEMENT, SITES

# Browsers build nothing deeper than 512 levels, and from 2,048 on lxml drops the rest of the page.
PAGE_DEPTH = 900  # lxml for Windows refuses a path of 1,000 steps
_WIDGETS = json.loads((files(__package__) / "widgets.json").read_bytes())
_MICRODATA_TEXT = ('[itemprop="reviewBody"]:not(meta)', '[itemprop="description"]:not(meta)')
_SAMPLE = 15


def parse_page(html: str) -> HtmlElement:
    document = parse_html(html)
    if document is None:
        raise UnsupportedPage("The file is empty or is not a web page.")
    if nests_deeper(document, PAGE_DEPTH):
        raise UnsupportedPage(f"The page's tags are nested more than {PAGE_DEPTH:,} deep. Save it again.")
    return document


def infer_rule(url: str, snapshot: str, embedded: Sequence[Any] | None = None) -> Rule | None:
    """None when the page has no reviews. Raises UnsupportedPage for a bad address or snapshot."""
    address = require_address(url)
    if is_wall(address) or listing_at(address) is None:
        return None
    return infer(parse_page(snapshot), address, embedded)


def infer(document: HtmlElement, address: Address, embedded: Sequence[Any] | None) -> Rule | None:
    site = SITES.get(address.site, GENERAL)
    month_first = _puts_month_first(document, address)
    data = page_data(document, address.path, month_first)
    if data.is_discussion:
        return None
    own = site_reviews(embedded, site, month_first) if embedded and site["embedded"] else []
    base = Rule(
        month_first=month_first,
        known=(own or data.reviews)[:MOST_REVIEWS],
        expected=address.domain in site.get("cards_by_text", ()),
        about=data.about,
    )
    declared = next(_by_markup(document, base, data), None)
    if declared and declared.needs != "text":
        return declared
    # Microdata may mark the text alone, and leave the stars outside.
    rules = (rule for rule in _by_repetition(document, base, data) if not declared or rule.needs != "text")
    return next(rules, declared or (base if base.known else None))


def _puts_month_first(document: HtmlElement, address: Address) -> bool:
    if (shown := slashes_put_month_first(" ".join(document.itertext()))) is not None:
        return shown
    language = document.get("lang", "en").lower().replace("_", "-")
    country_domain = len(address.host.rpartition(".")[2]) == 2 and not address.host.endswith((".us", ".co"))
    return language in ("en", "en-us") and not country_domain


def _copies(cards: Sequence[HtmlElement]) -> list[HtmlElement]:
    return [copy.deepcopy(card) for card in cards[:_SAMPLE]]


def _described(base: Rule, cards: Sequence[HtmlElement], stated: dict[str, str]) -> Rule | None:
    """The rule for these cards, but for its `block`. What is `stated` is used where it holds."""
    if any(nests_deeper(card, BLOCK_DEPTH) for card in cards[:_SAMPLE]):
        return None
    sample = _copies(cards)
    for card in sample:
        tidy(card)
    text: Place | None
    if "text" in stated and any(line_of(part(card, stated["text"])) for card in sample):
        text, title = (Place(select=stated[name]) if name in stated else None for name in ("text", "title"))
    else:
        text, title = text_and_title(sample, {opening(card.text) for card in base.known}) or (None, None)
    if text is None:
        return None
    bodies = [part(card, text.model_dump()) for card in sample]
    marks = list(filter(None, map(rating_in, sample, bodies)))
    highest = max((mark.best or mark.value for mark in marks), default=5)
    beside = shared_selectors([mark.element for mark in marks]) if marks else []
    first = [each for each in beside if all(select(card, each)[:1] != [card] for card in sample)]
    return base.model_copy(
        update={
            "text": text,
            "title": title,
            "small_print": small_print_in([body for body in bodies if body is not None]),
            "needs": "rating" if marks else "known" if base.known and not stated else "text",
            "scale": 5 if highest <= 5 else 10 if highest <= 10 else 100,
            "badge_after": first[0] if first else NO_ELEMENT,
        }
    )


def _by_markup(document: HtmlElement, base: Rule, data: PageData) -> Iterator[Rule]:
    """Cards that a widget or microdata declares to be reviews."""
    names = " ".join([*document.xpath("//@class"), *document.xpath("//@id")])
    for widget in _WIDGETS:
        cards = select(document, widget["block"]) if widget["sign"] in names else []
        cards = [card for card in cards if not vetting.is_set_aside(card)]
        if cards and (rule := _described(base, cards, widget)):
            yield rule.model_copy(update={"block": widget["block"]})

    for text in _MICRODATA_TEXT if document.xpath("boolean(//@itemprop)") else ():
        cards = [card for card in select(document, MICRODATA_REVIEW) if select(card, text)]
        if cards and vetting.are_marked_up_by_customers(cards, data):
            title = '[itemprop="headline"], :scope > [itemprop="name"]'
            if rule := _described(base, cards, {"text": text, "title": title}):
                yield rule.model_copy(update={"block": MICRODATA_REVIEW})


def _by_repetition(document: HtmlElement, base: Rule, data: PageData) -> Iterator[Rule]:
    known = {opening(card.text) for card in base.known} - {""}
    marked = [element for element in document.iterfind("body//*") if any(marks_on(element))]
    rated = {outer for element in marked for outer in element.iterancestors()}

    # What holds a list of dated cards is not one review, whatever they are.
    around_lists: set[HtmlElement] = set()

    def vetted(found: lists.Candidate, rule: Rule | None) -> Rule | None:
        if not rule or found.cards[0] in around_lists:
            return None
        cards = [read_by(rule, card) for card in _copies(found.cards)]
        dated = sum(card.date is not None for card in cards) >= 0.8 * len(cards)
        if not vetting.are_reviews(found.cards[:_SAMPLE], cards, data, known):
            if dated and len(cards) > 1:
                around_lists.update(
                    set(found.cards[0].iterancestors()) & set(found.cards[-1].iterancestors())
                )
            return None
        block = block_selector(document, found.cards, found.anchors, rated)
        return (
            rule.model_copy(update={"block": block, "needs": "date" if dated else rule.needs})
            if block
            else None
        )

    ratings = lists.like_ratings(marked)
    for tier in lists.candidates(document, ratings, lists.holders_of(document, known)):
        undated = None
        for found in tier:
            rule = vetted(found, _described(base, found.cards, {}))
            if rule and rule.needs == "date":
                # The reviews from other countries, say, in a list of their own.
                for other in tier:
                    if _continues(other, rule, document) and (more := vetted(other, rule)):
                        rule = rule.model_copy(update={"block": f"{rule.block}, {more.block}"})
                yield rule
            undated = undated or rule
        if undated:
            yield undated
    for runs in () if known else (runs for group in ratings for runs in runs_from(group)):
        if rule := _by_runs(document, base, data, runs):
            yield rule


def _by_runs(
    document: HtmlElement, base: Rule, data: PageData, runs: Sequence[list[HtmlElement]]
) -> Rule | None:
    """A block is one element, so the runs are read here, and each is then known by its text."""
    joined = [as_card(run) for run in runs[:MOST_REVIEWS]]
    whole = _described(base, joined, {})
    cards = [read_by(whole, card) for card in joined] if whole else []
    # If the list is cut in the wrong places, its last run lacks a part.
    if not (cards and all(card.text and card.date for card in cards)):
        return None
    bodies = [
        body
        for run, card in zip(runs, cards, strict=False)
        if (body := holder_of(card.text, run)) is not None
    ]
    are_alike = len(bodies) == len(cards) and len({(body.tag, body.get("class")) for body in bodies}) == 1
    if not are_alike or not vetting.are_reviews(bodies[:_SAMPLE], cards[:_SAMPLE], data, ()):
        return None
    known = base.model_copy(update={"known": cards})
    rule, block = _described(known, bodies, {}), block_selector(document, bodies, bodies, ())
    is_exact = rule and block and len(select(document, block)) == len(bodies)
    return rule.model_copy(update={"block": block, "needs": "known"}) if rule and is_exact else known


def _continues(found: lists.Candidate, rule: Rule, document: HtmlElement) -> bool:
    """Whether these cards have the rule's form, and lie apart from those that it matches."""
    if not all(select(card, rule.text.select) for card in found.cards[:3]):
        return False
    taken = set(select(document, rule.block))
    shown = " ".join(map(line_of, taken))
    if all(line_of(part(card, rule.text.model_dump()))[:40].rstrip(". …") in shown for card in found.cards):
        return False  # teasers
    around = {outer for card in taken for outer in card.iterancestors()}
    return all(card not in around and taken.isdisjoint((card, *card.iterancestors())) for card in found.cards)
