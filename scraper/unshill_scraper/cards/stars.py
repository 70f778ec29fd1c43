"""Finds a card's rating, in whichever way the page states or draws it."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from lxml.html import HtmlElement

from unshill_scraper.elements import line_of, names_of, words_in
from unshill_scraper.numbers import decimals, read_stars


class Way(IntEnum):
    """The most dependable first."""

    MICRODATA = 0
    LABEL = 1
    ATTRIBUTE = 2
    CLASS = 3
    WIDTH = 4
    GLYPHS = 5
    ICONS = 6
    NUMBER = 7
    LONE_STAR = 8
    DIGIT_AND_ICON = 9


class Mark(NamedTuple):
    element: HtmlElement
    way: Way
    value: float
    # The top of the scale, if the page says.
    best: float | None = None


_N = r"(?<![\d.,/])(\d{1,3}(?:[.,]\d{1,2})?)"
_STARS = (
    r"stars?\b|bubbles|[ée]toiles?|stern|estrel+as?|stell[ae]\b|ster(?:ren)?\b"
    r"|stj[äe]rn|gwiazd|hvězd|звезд|★|⭐"
)
_RATED = (
    r"\brat(?:ed|ing)|\bnot[aeé]\b|bewert|valora|valuta|calific|puntua"
    r"|avalia|beoordel|waarder|betyg|ocen|\bscore"
)
_OUT_OF = re.compile(
    rf"{_N} ?(?:(?:{_STARS})\w* ?)?(?:/|out of|of|von|sur|de|su|van(?: de)?|uit|a[vf]|z|na|из)"
    r" ?(5|10|100)(?:[.,]0)?(?![\d/])"
)
_SO_MANY = re.compile(rf"{_N}[ -]?(?:{_STARS})|(?:{_RATED})\w*\W{{1,3}}{_N}$")
_ABOUT_STARS = re.compile(f"{_STARS}|{_RATED}")
_STARRY = re.compile(
    r"\b(?:\w*stars|star|(?:star)?ratings?\w*|rate|rated|score|bubble|grade|sterne?|etoiles?|estrel+as?)\b"
)
_NOT_THE_MARK = re.compile(r"\b(?:count|votes?|helpful\w*|likes?|total|max\w*|best|worst|id|size)\b")
# On a forum, a score is a count of votes.
_VOTES = re.compile(r"\b(?:comment|post|answer|question|vote|reputation|karma|user) score\b")
_ATTRIBUTE = re.compile(r"(?:^|-)(?:rating|rateit-value|score|stars?|rate|note|grade)(?:-?value)?$")
_IN_CLASS = re.compile(
    r"(?:stars?|rating|rate|bubble|score|note)[-_]{0,2}(?:(?:small|mini|medium|value)-)?"
    r"(100|[6-9]0|[1-5](?:[-_.]?[05])?)(?=$|\s|\.[a-z])|(?:^|[\s/_-])([1-5](?:[._][05])?)[-_]?stars?\b",
    re.IGNORECASE,
)
_NUMBERS = ("one", "two", "three", "four", "five")
_IN_WORDS = re.compile(r"\b(?:stars?|rating) ({0})$|\b({0}) stars?\b".format("|".join(_NUMBERS)))
_WIDTH = re.compile(r"(?<![\w-])width: ?(?:calc\()?(\d+(?:\.\d+)?)%")
_VARIABLE = re.compile(r"--(?:rating|score|stars?)(?:-value)?: ?(\d(?:\.\d+)?) ?(?:;|$)")
_GLYPHS = re.compile(r"[★⭐✭☆✩\ufe0f ]+")
_EMPTY = re.compile(r"\b(?:empty|off|o|far|outlined?|border|inactive|gr[ae]y|unfilled|blank|muted)\b|☆")
_ACTIVE = re.compile(r"\b(?:active|selected|checked|current|on|filled|full)\b")
_LOOKS = ("class", "style", "fill", "src", "href", "xlink:href", "data-icon", "data-prefix", "data-testid")
_LONGEST_LABEL = 60


@lru_cache(maxsize=8192)
def _says_stars(names: str) -> bool:
    return bool(_STARRY.search(_VOTES.sub("", names)))


def _is_starry(element: HtmlElement | None) -> bool:
    return element is not None and _says_stars(names_of(element))


def _number(text: str) -> float | None:
    return decimals(text)[0] if re.fullmatch(_N, text.strip()) else None


def _labelled(label: str, starry: bool) -> tuple[float, float | None] | None:
    label = " ".join(label.lower().split())
    if (found := _OUT_OF.search(label)) and (starry or _ABOUT_STARS.search(label)):
        return decimals(found[1])[0], float(found[2])
    if found := _SO_MANY.search(label):
        return decimals(found[1] or found[2])[0], None
    return None


def is_rating_label(text: str) -> bool:
    return bool(_GLYPHS.fullmatch(text)) or (len(text) < 30 and _labelled(text, starry=True) is not None)


def marks_on(element: HtmlElement) -> Iterator[Mark]:
    """What this one element says, if anything. Runs on every element of a page, so cheap tests come first."""
    starry = _is_starry(element)
    for name, value in element.items():
        if name in ("aria-label", "title", "alt", "data-original-title"):
            if len(value) < 2 * _LONGEST_LABEL and (said := _labelled(value, starry)):
                yield Mark(element, Way.LABEL, *said)
            elif starry and 5 in decimals(value)[:2] and (stars := read_stars(value)):
                yield Mark(element, Way.NUMBER, stars)  # a language that we have no words of
        elif name == "itemprop" and value == "ratingValue":
            if numbers := decimals(element.get("content") or line_of(element)):
                best = element.xpath("..//*[@itemprop='bestRating']")
                tops = decimals(best[0].get("content") or line_of(best[0])) if best else []
                yield Mark(element, Way.MICRODATA, numbers[0], tops[0] if tops else None)
        elif name in ("class", "src"):
            if found := _IN_CLASS.search(value):
                digits = re.sub(r"\D", "", found[1] or found[2])
                scale = 1 if len(digits) == 1 else 10 if int(digits) <= 50 else 20
                yield Mark(element, Way.CLASS, int(digits) / scale, 5)
            elif starry and (found := _IN_WORDS.search(words_in(value))):
                yield Mark(element, Way.CLASS, _NUMBERS.index(found[1] or found[2]) + 1, 5)
        elif name == "style":
            if found := _VARIABLE.search(value):
                yield Mark(element, Way.ATTRIBUTE, float(found[1]))
            elif (found := _WIDTH.search(value)) and _is_starry(element.getparent()):
                yield Mark(element, Way.WIDTH, float(found[1]) / 20, 5)
        elif _ATTRIBUTE.search(name) or (starry and name in ("value", "data-value")):
            number = _number(re.sub(r"^(\d)-(\d)$", r"\1.\2", value))
            if number is not None and not _VOTES.search(words_in(name)):
                yield Mark(element, Way.ATTRIBUTE, number)
    yield from _written(element, starry)
    if 0 < len(element) <= 10:
        yield from _icons(element, starry)


def _written(element: HtmlElement, starry: bool) -> Iterator[Mark]:
    start = (element.text or "").strip()
    if not (start or starry) or len(start) > _LONGEST_LABEL or len(element) > 5:
        return
    text = line_of(element) if len(element) else start
    if not text or len(text) > _LONGEST_LABEL:
        return
    if _GLYPHS.fullmatch(text):
        filled = sum(map(text.count, "★⭐✭"))
        if start and 1 <= filled <= 5:
            yield Mark(element, Way.GLYPHS if len(text) > 2 else Way.LONE_STAR, filled, 5)
    elif re.search(r"\d", text):
        parent = element.getparent()
        starry = starry or _is_starry(parent)
        if said := _labelled(text, starry):
            yield Mark(element, Way.LABEL, *said)
        elif found := _OUT_OF.fullmatch(text.strip("()")):
            yield Mark(element, Way.NUMBER, decimals(found[1])[0], float(found[2]))
        elif (number := _number(text)) is not None and not _NOT_THE_MARK.search(names_of(element)):
            icon = next(iter(element), element.getnext())
            if starry:
                yield Mark(element, Way.NUMBER, number)
            elif 1 <= number <= 5 and icon is not None and icon.tag in ("svg", "img", "i"):
                yield Mark(element, Way.DIGIT_AND_ICON, number)


def _looks(icon: HtmlElement) -> str:
    parts = (part.get(name, "") for part in islice(icon.iter(), 8) for name in _LOOKS)
    return " ".join([*" ".join(parts).split(), line_of(icon)])


def _icons(row: HtmlElement, starry: bool) -> Iterator[Mark]:
    """A row of stars: those that look like the first are the filled ones."""
    icons = [child for child in row if child.tag == row[len(row) // 2].tag]
    whole_row = len(icons) in (5, 10)
    if not (starry or _is_starry(icons[0]) or (whole_row and icons[0].tag in ("svg", "img", "i", "span"))):
        return
    icons = [icon for icon in icons if re.fullmatch(r"|[★⭐☆]\ufe0f?|star\w*|grade", line_of(icon))]
    looks = [_looks(icon) for icon in icons]
    named = bool(looks) and all(_says_stars(words_in(look)) or re.search("[★⭐☆]", look) for look in looks)
    if not (named or (len(icons) == 5 and (starry or icons[0].tag == "svg"))):
        return
    if len(set(looks)) > 3:
        looks = [re.sub(r"\d", "", look) for look in looks]  # each has its own number
    empty = [bool(_EMPTY.search(words_in(look)) or "☆" in look) for look in looks]
    if len(set(looks)) > 3 or (all(empty) and len(set(looks)) == 1) or len(icons) not in (1, 2, 3, 4, 5, 10):
        return
    if empty[0] and not empty[-1]:
        looks.reverse()
    filled = len(list(takewhile(looks[0].__eq__, looks))) + 0.5 * any("half" in look for look in looks[1:])
    yield Mark(row, Way.ICONS if len(icons) > 1 else Way.LONE_STAR, filled, max(5, len(icons)))


def _settled(marks: Sequence[Mark]) -> Mark | None:
    """Of the marks made in one way."""
    values = [mark.value for mark in marks]
    if marks[0].way == Way.WIDTH and len(marks) == 5:  # a width for each star
        return marks[0]._replace(value=sum(values) / 5)
    steps = {after > before for before, after in pairwise(values) if after != before}
    if len(set(values)) >= 5 and len(steps) == 1:  # the whole scale, spelt out
        active = (mark for mark in marks if _ACTIVE.search(names_of(mark.element)))
        return max(active, key=lambda mark: mark.value, default=None)
    return next((mark for mark in marks if 0 < mark.value <= (mark.best or 100)), None)


def _spelt_out_beside(mark: Mark, marks: Sequence[Mark]) -> Mark | None:
    """The class "stars-10" is one star in tenths, but five in halves. A bare "5 out of 5" settles it."""
    beside = mark.element.getnext()
    if mark.way != Way.CLASS or beside is None or not _OUT_OF.fullmatch(line_of(beside)):
        return None
    within = set(beside.iter())
    return next((each for each in marks if each.element in within and each.best == 5), None)


def rating_in(root: HtmlElement, body: HtmlElement | None = None) -> Mark | None:
    """The first rating, since those for single aspects come after it. The review's words do not count."""
    words = set() if body is None else set(body.iter())
    marks = [mark for element in root.iter() if element not in words for mark in marks_on(element)]
    tried: set[HtmlElement] = set()
    for first in sorted(marks, key=lambda mark: mark.way >= Way.LONE_STAR):
        if first.element in tried:
            continue
        region = first.element
        while region is not root and (parent := region.getparent()) is not None:
            if parent is root or not (_is_starry(parent) or len(line_of(parent)) < 15):
                break
            region = parent
        tried = set(region.iter())
        nearby = [mark for mark in marks if mark.element in tried]
        ways = sorted({mark.way for mark in nearby})
        found = [mark for way in ways if (mark := _settled([each for each in nearby if each.way == way]))]
        if found and Way.WIDTH <= found[0].way <= Way.ICONS:
            # Stars are often drawn in two layers, one of them a full row.
            return min((mark for mark in found if mark.way <= Way.ICONS), key=lambda mark: mark.value)
        if found:
            return _spelt_out_beside(found[0], marks) or found[0]
    return None
