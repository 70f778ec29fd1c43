"""Tells customers' reviews from histograms, product grids, comments, editors' picks and testimonials.

A badge on something that is no review accuses nobody real, but it teaches the shopper to ignore badges.
So in doubt the answer is no.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import chain, islice

from lxml.html import HtmlElement

from unshill_scraper.cards.fields import Card, opening
from unshill_scraper.cards.marks import Way
from unshill_scraper.cards.stars import rating_in
from unshill_scraper.elements import line_of, names_of, select
from unshill_scraper.general import words
from unshill_scraper.general.embedded import PageData
from unshill_scraper.general.parts import is_label, is_name
from unshill_scraper.general.rule import author_of, labels_in
from unshill_scraper.numbers import read_count

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_NOT_A_PAGE = re.compile(r"^(?:#|javascript:|$)|#comment-\d|\.(?:jpe?g|png|webp|gif|mp4)\b", re.IGNORECASE)
_PRODUCT_PAGE = re.compile(r"/(?:products?|p|dp|item)/")
_ONE_REVIEW = re.compile(r"review\w*[/=:_-](?:\w+/-/)?(?=[a-z]*\d)[a-z\d]{5}|/reviews/\d+/?$", re.IGNORECASE)
_COUNT_IN_BRACKETS = re.compile(r"\(\d[\d,.]*\)")
_TAB = "//a[@href=$target] | //button[@data-bs-target=$target or @data-target=$target]"
_PROLIFIC = 50
_QUOTES = ('"', "“", "„", "«")
_NUMBER = re.compile(r"\d+(?:[,. ]\d+)*")


def _most(findings: Iterable[object]) -> bool:
    found = list(map(bool, findings))
    return 2 * sum(found) > len(found)


def is_set_aside(card: HtmlElement, is_rated: bool = False) -> bool:
    """Whether it is, or lies in, something that the page itself calls other than reviews."""
    # A review may be called the answers to the shop's questions.
    if words.QUESTION.search(names_of(card)) and not is_rated:
        return True
    return _is_in(words.NOT_REVIEWS, card)


def _advertised_page(card: HtmlElement) -> str | None:
    """Where a tile's heading or picture leads."""
    links = [
        link
        for link in (*card.iter("a"), *card.iterancestors("a"))
        if not (_NOT_A_PAGE.search(link.get("href", "")) or words.PROFILE_LINK.search(link.get("href", "")))
    ]
    # The writer's picture leads where the name does.
    writers = {link.get("href") for link in links if words.AVATAR.search(_names_with_parent(link))}
    titled = [link.get("href", "") for link in links if _is_heading(link, card)]
    pictured = [
        link.get("href", "")
        for link in links
        if link.find(".//img") is not None and link.get("href") not in writers
    ]
    # A customer's review has an address of its own too, but no poster that leads there.
    pages = (
        href
        for href in (*titled, *pictured)
        if not _ONE_REVIEW.search(href) or (href in titled and href in pictured)
    )
    return next((href.partition("?variant")[0] for href in pages), None)


def _names_with_parent(element: HtmlElement) -> str:
    return " ".join(map(names_of, (element, *islice(element.iterancestors(), 1))))


def _is_heading(link: HtmlElement, card: HtmlElement) -> bool:
    text = line_of(link)
    if len(text.split()) > 1 and line_of(card).startswith(text) and not (is_name(text) or is_label(text)):
        return not words.AUTHOR.search(_names_with_parent(link))
    names = " ".join(map(names_of, link.iter()))
    headings = chain(link.iterancestors(*_HEADINGS), link.iter(*_HEADINGS))
    return "title" in names or "headline" in names or next(headings, None) is not None


def _heading_above(card: HtmlElement) -> str:
    return "".join(map(line_of, card.xpath("preceding::*[self::h2 or self::h3 or self::h4][1]")))


def _shows_a_person(card: HtmlElement) -> bool:
    if any(words.AUTHOR.search(names_of(part)) for part in card.iterdescendants()):
        return True
    headings = set(map(line_of, card.iter(*_HEADINGS, "th", "td", "dt")))
    labels = (label for label in labels_in(card) if label not in headings and not words.JUDGING.match(label))
    return any(map(words.PERSON.fullmatch, labels))


def _are_tallies(elements: Sequence[HtmlElement], cards: Sequence[Card]) -> bool:
    """The rows of a histogram, a filter or a summary, where only the numbers differ."""
    texts = [card.text for card in cards if card.text]
    if _most(map(words.TALLY.fullmatch, texts)):
        return len(cards) == 1 or not _most(card.date for card in cards)
    if any(card.date for card in cards) or not len({card.rating for card in cards}) == len(cards) > 2:
        return False
    return all(words.COUNTED.search(line_of(each)) for each in elements) or (
        all(map(_NUMBER.search, texts))
        and len({_NUMBER.sub("", text) for text in texts}) <= 2 < len(texts)  # singular and plural
    )


def _is_among_reviews(card: HtmlElement) -> bool:
    if words.REVIEW.search(" ".join([*map(names_of, card.iter()), *labels_in(card)])):
        return True
    for outer in islice(card.iterancestors(), 6):
        if outer.tag == "html":
            break
        headings = islice(outer.iter(*_HEADINGS, "summary"), 3)
        tabs = outer.xpath(_TAB, target=f"#{outer.get('id')}") if outer.get("id") else ()
        if words.REVIEW.search(" ".join([names_of(outer), *map(line_of, (*headings, *tabs))])):
            return True
    return False


def _is_in_a_list_of_reviews(card: HtmlElement, is_rated: bool) -> bool:
    if any("reviews" in names_of(outer) for outer in card.iterancestors()):
        return True
    around = " ".join(map(names_of, islice(card.iterancestors(), 3)))
    return is_rated and bool(words.REVIEW.search(f"{around} {_heading_above(card)}"))


def _is_in(kind: re.Pattern[str], card: HtmlElement) -> bool:
    return any(kind.search(names_of(each)) for each in (card, *islice(card.iterancestors(), 4)))


def _are_picked_praise(first: HtmlElement, cards: Sequence[Card], has_other_reviews: bool) -> bool:
    """Full marks without a date, shown off in a slider, in quotation marks or beside the real reviews."""
    if any(card.date or card.rating not in (None, 5) for card in cards):
        return False
    return (
        has_other_reviews
        or _is_in(words.SLIDER, first)
        or _most(card.text.startswith(_QUOTES) for card in cards)
    )


def _have_one_writer(elements: Sequence[HtmlElement]) -> bool:
    first, *others = map(author_of, elements)
    return len(others) > 1 and set(others) == {first} and bool(first and words.BYLINE.fullmatch(first))


def _ratings_counted(labels: Iterable[str]) -> int:
    """-1 if no label counts any."""
    counts = (
        each for each in labels if _COUNT_IN_BRACKETS.fullmatch(each) or words.SO_MANY_REVIEWS.fullmatch(each)
    )
    return max((read_count(each) or 0 for each in counts), default=-1)


def _is_a_post(element: HtmlElement, labels: Iterable[str]) -> bool:
    """Its stars are its writer's rank, or its score counts votes."""
    if any(map(words.POST_COUNT.match, labels)):
        return True
    names = names_of(element)
    mark = rating_in(element) if words.COMMENT.search(names) else None
    if mark is None:
        return False
    if words.RANK.search(_names_with_parent(mark.element)):
        return True
    return mark.way >= Way.NUMBER and mark.best is None and not words.STARS.search(names_of(mark.element))


def _are_tiles(
    elements: Sequence[HtmlElement], cards: Sequence[Card], labels: Sequence[list[str]], data: PageData
) -> bool:
    """Each stands for another product, place or article."""
    priced = _most(any(map(words.PRICE.search, each)) for each in labels)
    pages = set(filter(None, map(_advertised_page, elements)))
    if 2 * len(pages) > len(cards) and (len(pages) > 1 or len(cards) == 1):
        # A review may lead to its own page, to its photo or to the product that was bought.
        signed = _most(
            card.date and card.rating and author_of(each) for card, each in zip(cards, elements, strict=True)
        )
        if priced or not (signed and (data.is_listing or all(map(_PRODUCT_PAGE.search, pages)))):
            return True
    if _most(any(map(words.BUYING.match, each)) for each in labels):
        return True
    averages = sum(bool(card.rating and round(card.rating * 10, 1) % 5) for card in cards)
    are_averages = 3 * averages >= len(cards)
    # With a date, a small count is the reviewer's own.
    counted = _most(
        _ratings_counted(each) > (_PROLIFIC if card.date else -1)
        for card, each in zip(cards, labels, strict=True)
    )
    if _most(card.date and not card.approximate_date for card in cards):
        return are_averages and counted
    return are_averages or priced or counted or _most(any(map(words.SELLING.match, each)) for each in labels)


def are_reviews(
    elements: Sequence[HtmlElement], cards: Sequence[Card], data: PageData, known: Collection[str]
) -> bool:
    """`elements` are where `cards` were read from."""
    first, written = elements[0], [card.text for card in cards if card.text]
    rated, dated = _most(card.rating for card in cards), _most(card.date for card in cards)
    verified = _most(card.verified for card in cards)
    if (3 if dated else 1.5) * len(written) < len(cards):
        return False
    # A shop's theme may call its buyers' reviews testimonials.
    if is_set_aside(first, rated and verified) and (
        _is_in(words.SLIDER, first) or not (dated and verified and data.is_listing)
    ):
        return False
    if any(opening(text) in known for text in written if len(text) > 20 or len(cards) == 1):
        return True
    if not (dated or verified) and _is_in(words.GALLERY, first):
        return False
    heading = _heading_above(first)
    if words.PICKED.search(heading) or (words.ASKED.search(heading) and not rated):
        return False
    if _are_tallies(elements, cards) or _are_picked_praise(first, cards, bool(known)):
        return False
    labels = [
        [label for label in labels_in(element) if label not in card.text]
        for element, card in zip(elements, cards, strict=True)
    ]
    is_called_one = words.ONE_REVIEW.search(names_of(first))
    is_a_comment = words.COMMENT.search(names_of(first)) and not is_called_one
    if _most(map(_is_a_post, elements, labels)) or (is_a_comment and data.is_article):
        return False
    among_reviews = _is_among_reviews(first) or (rated and dated and (data.is_listing or data.lists_reviews))
    voted_on = _most(any(map(words.HELPFUL.search, each)) for each in labels)
    if rated and (verified or (dated and voted_on and among_reviews)):
        return True
    all_one_label = len(set(written)) == 1 < len(written) and len(written[0]) < 70
    if (
        all_one_label
        or not among_reviews
        or _have_one_writer(elements)
        or _are_tiles(elements, cards, labels, data)
    ):
        return False
    by_people = _most(map(_shows_a_person, elements)) or any(map(words.INITIALLED.fullmatch, chain(*labels)))
    if rated and len(cards) > 1:
        return dated and by_people if data.is_article else dated or by_people
    if data.is_article:
        return False
    if len(cards) == 1:
        is_one_mark = rated and _ratings_counted(labels[0]) < 0 and float(cards[0].rating or 0).is_integer()
        if dated and by_people and is_one_mark and (is_called_one or (is_a_comment and data.is_listing)):
            return True
        return dated and (by_people or is_one_mark) and _is_in_a_list_of_reviews(first, rated)
    return (
        by_people
        and len(cards) > 2
        and _most(words.ONE_REVIEW.search(" ".join(map(names_of, each.iter()))) for each in elements)
        and not words.COMMENT.search(names_of(first))
        and max(map(len, written)) > 40
    )


def are_marked_up_by_customers(cards: Sequence[HtmlElement], data: PageData) -> bool:
    """Microdata calls an editor's article a review as well."""
    if is_set_aside(cards[0]) or any(card.find(".//h1") is not None for card in cards):
        return False
    things = {line_of(thing) for card in cards for thing in select(card, '[itemprop="itemReviewed"]')}
    if len(cards) > 1:
        return len(things - {""}) < len(cards)
    # Some shops mark their own description as a review, which nobody has rated or signed.
    is_signed = select(cards[0], '[itemprop="author"], [itemprop="datePublished"]') or rating_in(cards[0])
    return bool(cards[0].get("itemprop") and is_signed) and not data.is_article
