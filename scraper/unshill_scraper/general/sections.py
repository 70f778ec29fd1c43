"""A review that is written in several boxes, such as "Pros" and "Cons"."""

from lxml.html import HtmlElement

from unshill_scraper.elements import holds, line_of
from unshill_scraper.general import words


def whole_text(card: HtmlElement, body: HtmlElement) -> str | None:
    """The words of all its sections, if `body` is only one. Praise alone would belie a low rating."""
    starts = (part for part in card.iterdescendants() if words.SECTION.fullmatch((part.text or "").strip()))
    headings = [_outermost(part) for part in starts if words.SECTION.fullmatch(line_of(part))]
    if all(holds(body, heading) for heading in headings):
        return None  # the reviewer's own
    sections = [found for heading in headings if (found := _section(heading, headings, card))]
    if len(sections) < 2 or not any(holds(box, body) or holds(body, box) for box, _ in sections):
        return None
    return " ".join(text for _, text in sections)


def _outermost(heading: HtmlElement) -> HtmlElement:
    while (parent := heading.getparent()) is not None and line_of(parent) == line_of(heading):
        heading = parent
    return heading


def _section(
    heading: HtmlElement, headings: list[HtmlElement], card: HtmlElement
) -> tuple[HtmlElement, str] | None:
    """In a box with its heading, or else in the one after it."""
    box, label = heading.getparent(), line_of(heading)
    assert box is not None
    is_its_own = box is not card and sum(holds(box, each) for each in headings) == 1
    if is_its_own and (text := line_of(box)).startswith(label):
        return box, text.removeprefix(label).lstrip(" :")
    after = heading.getnext()
    if after is None or any(holds(after, each) for each in headings) or not (text := line_of(after)):
        return None
    return after, text
