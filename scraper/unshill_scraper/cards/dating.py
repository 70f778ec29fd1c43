"""Finds the day on which a card's review was written."""

import datetime
import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from lxml.html import HtmlElement

from unshill_scraper.dates import read_date, read_rough_date
from unshill_scraper.elements import line_of, names_of, own_text

_LONGEST_LINE = 100
_LEAST_REPLY = 60
_DATE_NAME = re.compile(r"date(?!d)|time|created|published|posted")
_OTHER_DAY = re.compile(
    r"experience|expérience|erfahrung|stay|séjour|aufenthalt|visit|travel|purchased|ordered|bought|gekauft"
    r"|kaufdatum|bestell|commande|acquist|compra|注文|member|joined|since|deliver"
    r"|date of (?:purchase|order)|(?:purchase|order) date|order placed",
    re.IGNORECASE,
)
_CAPTION = re.compile(r"\D{0,25}(?::|dat(?:e|um)\b\D{0,15})", re.IGNORECASE)
_NO_DAY_OF_WRITING = re.compile(
    r"\b(?:release|available|arrives|expires|ends\b|order by)|[$€£]", re.IGNORECASE
)
_REPLY_FOLLOWS = re.compile(
    r"(?:\w+ )?(?:(?:response|reply) from|responded|replied)|antwort vo[nm]|réponse d|res?p(?:ue|o)sta d",
    re.IGNORECASE,
)
_SHORT_YEAR = re.compile(r"(?<![\d./-])(\d\d?([/.-])\d\d?\2)(\d\d)(?![\d./-])")
_NAMED_SHORT_YEAR = re.compile(r"((?<!\d)\d\d?[ -][^\W\d]{3,9}[ -])['’]?(\d\d)$")
# It may stand between the day and the year.
_CLOCK = re.compile(r" \d\d:\d\d:\d\d (?:[A-Z]{3,4} |[+-]\d{4} )?(?=\d{4}$)")
# Not "24/7/365", nor a part of an address.
_SLASHED = re.compile(r"(?<![\w/])(\d\d?)/(\d\d?)/(?:19|20)?\d\d(?![\w/])")
_WRITTEN = re.compile(
    r"written|rédigé|verfasst|geschrieben|escrit|feit[ao] em|scritt|geschreven|skr[ei]ve[nt]", re.IGNORECASE
)
_BYLINE = re.compile(r"(?:review(?:ed)?|posted|written|submitted|published) (?:by|on) ", re.IGNORECASE)


def day_in(line: str, month_first: bool) -> datetime.date | None:
    """`month_first` is for slashes alone: those who write dots or dashes put the day first."""
    line = _NAMED_SHORT_YEAR.sub(r"\g<1>20\2", _SHORT_YEAR.sub(r"\g<1>20\3", _CLOCK.sub(" ", line)))
    date = read_date(line, month_first=month_first and "/" in line)
    return date if date and 1995 <= date.year <= datetime.date.today().year + 1 else None


def _is_byline(text: str) -> bool:
    return len(text) < 2 * _LONGEST_LINE and bool(_BYLINE.match(text))


def is_date_line(text: str) -> bool:
    return (len(text) < 60 or _is_byline(text)) and bool(
        day_in(text, month_first=False) or read_rough_date(text)
    )


def slashes_put_month_first(text: str) -> bool | None:
    """None unless one of the text's dates can be read in one way only."""
    dates = _SLASHED.findall(" ".join(word for word in text.split() if "/" in word))
    pairs = ((int(first), int(second)) for first, second in dates)
    return next((second > 12 for first, second in pairs if (first > 12) != (second > 12)), None)


def _stamps(element: HtmlElement) -> Iterator[str]:
    for name, value in element.items() if element.tag != "img" else ():
        if value[:1].isdigit() or name in ("title", "content"):
            generic = name in ("content", "data-content", "title", "data-value")
            if _DATE_NAME.search(names_of(element) if generic else name) or (
                name == "title" and is_date_line(own_text(element))
            ):
                yield value


def _stamped(stamp: str, month_first: bool) -> datetime.date | None:
    if re.fullmatch(r"1\d{9}(\d{3})?", stamp):
        return datetime.datetime.fromtimestamp(int(stamp[:10]), datetime.UTC).date()
    return day_in(stamp, month_first)


def _in_pieces(element: HtmlElement) -> str:
    """The day, the month and the year may each have an element."""
    pieces = [(child.text or "").strip() for child in element] if len(element) in (2, 3) else [""]
    has_a_year = any(len(piece) == 4 and piece.isdigit() for piece in pieces)
    return " ".join(pieces) if has_a_year and all(0 < len(piece) < 13 for piece in pieces) else ""


def _caption_of(element: HtmlElement) -> str:
    """Such as "Order date", in an element of its own."""
    before = element.getprevious()
    caption = "" if before is None or len(before) else own_text(before)
    return caption if _CAPTION.fullmatch(caption) else ""


def _later_messages(root: HtmlElement, body: HtmlElement | None) -> set[HtmlElement]:
    """A box after the text with sentences of its own is an answer or an update, and has its own day."""
    around = () if body is None else takewhile(lambda each: each is not root, (body, *body.iterancestors()))
    return {
        part
        for outer in around
        for box in outer.itersiblings()
        if len(box) and any(map(_is_a_message, map(own_text, box.iter())))
        if not _WRITTEN.match(line_of(box))  # the review's own day, above the site's small print
        for part in box.iter()
    }


def _is_a_message(text: str) -> bool:
    return len(text) > _LEAST_REPLY and text.endswith((".", "!")) and not _is_byline(text)


def date_in(
    root: HtmlElement, month_first: bool, *words: HtmlElement | None
) -> tuple[datetime.date | None, bool]:
    """The date, and whether it is approximate. `words` are the review's own, which may mention any day."""
    skipped = {part for element in words if element is not None for part in element.iter()}
    outside = (element for element in root.iter() if element not in skipped)
    elements = list(
        takewhile(lambda element: not _REPLY_FOLLOWS.match((element.text or "").strip()), outside)
    )
    if later := _later_messages(root, next(iter(words), None)):
        own = [each for each in elements if each not in later or each.get("itemprop") == "datePublished"]
        if (found := _date_among(own, month_first))[0]:
            return found
    return _date_among(elements, month_first)


def _date_among(elements: Sequence[HtmlElement], month_first: bool) -> tuple[datetime.date | None, bool]:
    for element in sorted(elements, key=lambda element: element.get("itemprop") != "datePublished"):
        for stamp in _stamps(element):
            if date := _stamped(stamp, month_first):
                return date, False
    lines: list[str] = []
    other_days: list[str] = []
    for element in elements:
        if 3 < len(text := own_text(element) or _in_pieces(element)) <= _LONGEST_LINE or _is_byline(text):
            label = " ".join(re.split(r"\d", line[:40])[0] for line in (line_of(element), text))
            if not _NO_DAY_OF_WRITING.search(label):
                is_other = _OTHER_DAY.search(f"{_caption_of(element)} {label}")
                (other_days if is_other else lines).append(text)
    for line in lines:
        if date := day_in(line, month_first):
            return date, False
    # The day of the visit or the purchase is near the day of writing, at best.
    rough = (day_in(line, month_first) or read_rough_date(line) for line in (*lines, *other_days))
    date = next(filter(None, rough), None)
    return date, date is not None
