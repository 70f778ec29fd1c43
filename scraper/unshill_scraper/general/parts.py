"""Infers which part of a list of cards is the review's text, and which its title."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import chain, islice, takewhile

from lxml.html import HtmlElement

from unshill_scraper.cards.dating import is_date_line
from unshill_scraper.cards.fields import opening
from unshill_scraper.cards.marks import is_rating_label
from unshill_scraper.elements import holds, line_of, names_of, own_text
from unshill_scraper.general import words
from unshill_scraper.general.rule import Place
from unshill_scraper.general.selectors import own_selectors, tag_of

_FLOWING = {"p", "br", "ul", "ol", "blockquote", "b", "i", "em", "strong", "a", "img", "span"}
_LOOKING_BACK = 50
_HEADING = re.compile(r"(?<!\S)h[1-6](?!\S)")
_FULL_STOP = re.compile(r"[.!?…。！？][\W_]*$")
# A selector and which of its matches (-1 is the last), to that element in each card.
Columns = dict[tuple[str, int], list[HtmlElement]]


def is_label(text: str) -> bool:
    return is_date_line(text) or (
        len(text) < 60
        and (
            is_rating_label(text)
            or bool(words.VERIFIED.search(text) or words.FOUND_HELPFUL.search(text))
            or not opening(text)
        )
    )


def _holds_text(element: HtmlElement) -> bool:
    """Has words of its own, or is no more than a run of paragraphs."""
    if own_text(element):
        return True
    if not any(child.tag in ("p", "br") for child in element):
        return False
    children = [child for child in element if line_of(child)]
    return (
        all(child.tag in _FLOWING for child in children)
        and len({child.get("class") for child in children}) == 1
        and not (len(children) > 1 and any(is_label(line_of(child)) for child in children))
        and not (len(children) > 1 and _starts_with_a_name(children[0]))
    )


def _starts_with_a_name(paragraph: HtmlElement) -> bool:
    """Set apart, and not as the heading of a part, such as "Pros:". What follows describes the writer."""
    start = (
        None if (paragraph.text or "").strip() else next(paragraph.iterchildren("b", "strong", "span"), None)
    )
    if start is None or not is_name(line_of(start)):
        return False
    in_lines = len(paragraph.findall("br")) > 1 and not line_of(paragraph).endswith(tuple(".!?"))
    return in_lines or (start.tail or "").lstrip().startswith((",", "|"))


def _parts(
    parent: HtmlElement, path: str = ":scope", above: Sequence[Sequence[str]] = ()
) -> Iterator[tuple[HtmlElement, list[str]]]:
    """Each with its selectors: by its own names, by those of up to three ancestors, and by its path."""
    for element in parent:
        step, own = f" > {tag_of(element)}", own_selectors(element)
        levels = [own, *([outer + step for outer in level] for level in above[:3])]
        yield (
            element,
            [*chain.from_iterable(levels), path + step, *([":scope p"] if element.tag == "p" else [])],
        )
        if len(element):
            yield from _parts(element, path + step, levels)


def columns_of(cards: Sequence[HtmlElement]) -> Columns:
    columns: Columns = defaultdict(list)
    for card in cards:
        matches: dict[str, list[HtmlElement]] = defaultdict(list)
        for element, selectors in _parts(card):
            for selector in dict.fromkeys(selectors):
                matches[selector].append(element)
        texts = {each: line_of(each) for each in card.iterdescendants() if _holds_text(each)}
        sentences = {each for each, text in texts.items() if text.endswith(".") and len(text) > 20}
        for selector, elements in matches.items():
            for nth, element in enumerate(elements):
                if element in texts:
                    columns[selector, nth].append(element)
                    # From the end as well, since only some cards may have a title or a label before it.
                    if not (nth and elements[nth - 1] in sentences):
                        columns[selector, nth - len(elements)].append(element)
    return columns


def _names_around(element: HtmlElement) -> str:
    """A paragraph's meaning is often in the class of what wraps it."""
    parts = (element, *takewhile(lambda ancestor: len(ancestor) == 1, element.iterancestors()))
    is_heading = any(_HEADING.search(f"{tag_of(part)} {part.get('class', '')}") for part in parts)
    return " ".join(map(names_of, parts)) + " heading" * is_heading


def is_name(text: str) -> bool:
    return len(text) < 60 and bool(
        words.HANDLE.fullmatch(text) or (words.PERSON.fullmatch(text) and not words.JUDGING.match(text))
    )


def _follows_prose(element: HtmlElement) -> bool:
    before = (
        part for outer in (element, *element.iterancestors()) for part in outer.itersiblings(preceding=True)
    )
    texts = islice((own_text(inner) for part in before for inner in part.iter()), _LOOKING_BACK)
    return any(len(text) > 100 and opening(text) != opening(line_of(element)) for text in texts)


def _body_weight(element: HtmlElement, known: Collection[str]) -> float:
    text, names = line_of(element), _names_around(element)
    if opening(text) in known:
        return 20 + len(text) / 1000
    if is_label(text) or element.tag in ("script", "title"):
        return 0
    weight = math.sqrt(min(len(text), 300) / 6) + len(text) / 10_000
    is_author = words.AUTHOR.search(names) and not words.SURELY_BODY.search(names_of(element))
    is_title = words.SURELY_TITLE.search(names_of(element))
    if _starts_with_a_name(element):
        weight *= 0.15
    elif is_author or is_name(text) or words.ASIDE.search(names):
        weight *= 0.3
    elif words.THANKS.match(text) or words.NOTICE.match(text):
        weight *= 0.1
    elif is_title or (words.TITLE.search(names) and not words.BODY.search(names_of(element))):
        weight *= 0.5
    if len(text) < 100 and not _FULL_STOP.search(text):
        weight *= 0.4 if words.DETAIL.match(text) else 0.7  # more like a product's name, or a list of traits
    if weight > 1 and _follows_prose(element):
        weight *= 0.6  # a reply, or the site's small print
    return weight * (1.4 if words.BODY.search(names) and not is_title else 1)


def _total(column: Sequence[HtmlElement], weigh: Callable[[HtmlElement], float]) -> float:
    """A phrase on every card is the site's. A long text on several may be a ring's, so it counts for more."""
    texts = [re.sub(r"\d", "", line_of(element)) for element in column]
    repeats = Counter(texts)
    return sum(
        weigh(element) / repeats[text] ** (0.5 if len(text) > 70 else 1)
        for element, text in zip(column, texts, strict=True)
    )


def _best(columns: Columns, weigh: Callable[[HtmlElement], float]) -> tuple[str, int] | None:
    weights = {
        element: weigh(element) for element in {each for column in columns.values() for each in column}
    }
    totals = {same: _total(same, weights.__getitem__) for same in set(map(tuple, columns.values()))}

    def merit(place: tuple[str, int]) -> tuple[float, int, bool, bool]:
        """Of selectors for the same elements, the one most likely to hold on cards not yet loaded."""
        selector, nth = place
        total = totals[tuple(columns[place])] * (1 if nth >= 0 else 0.87)  # what comes last may be a reply
        return total, -abs(nth), not ({">", ":"} & set(selector)), bool(words.BODY.search(selector))

    best = max(columns, key=merit, default=None)
    return best if best and merit(best)[0] else None


def _mostly_names(column: Sequence[HtmlElement]) -> bool:
    return sum(is_name(line_of(each)) for each in column) > 0.6 * len(column)


def _could_be_titles(column: Sequence[HtmlElement]) -> bool:
    """A reviewer's name must not be kept as a title, nor a heading that the site puts on every card."""
    return not _mostly_names(column) and not len(set(map(line_of, column))) == 1 < len(column) - 1


def text_and_title(cards: Sequence[HtmlElement], known: Collection[str]) -> tuple[Place, Place | None] | None:
    """`known` has the openings of the embedded reviews."""
    columns = columns_of(cards)
    text = _best(columns, lambda element: _body_weight(element, known))
    if text is None or (_mostly_names(columns[text]) and (len(cards) > 2 or not words.BODY.search(text[0]))):
        return None
    bodies = columns[text]

    def title_weight(element: HtmlElement) -> float:
        names, line = _names_around(element), line_of(element)
        apart = not any(holds(body, element) or holds(element, body) for body in bodies)
        other = words.AUTHOR.search(names) or words.ASIDE.search(names) or is_label(line)
        return bool(words.TITLE.search(names) and apart and not other and len(line) < 200)

    titled = {place: each for place, each in columns.items() if words.TITLE.search(_names_around(each[0]))}
    title = _best({place: each for place, each in titled.items() if _could_be_titles(each)}, title_weight)
    return Place(select=text[0], nth=text[1]), title and Place(select=title[0], nth=title[1])


def small_print_in(bodies: Sequence[HtmlElement]) -> list[str]:
    """Only what the site has styled, which a reviewer cannot: a paragraph that a ring shares must stay."""
    seen = Counter(
        text
        for body in bodies
        for text in dict.fromkeys(
            line_of(each)
            for each in body.iterdescendants()
            if each.get("class") or each.tag in ("dt", "h3", "h4", "h5", "h6")
        )
        if 0 < len(text) < min(120, len(line_of(body)))
    )
    return [text for text, count in seen.most_common(20) if count >= max(2, len(bodies) / 3)]
