"""What one element says or draws of a rating, in whichever way."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from itertools import islice, takewhile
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
    r"|stj[äe]rn|gwiazd|hvězd|звезд|★|⭐|つ星|점"
)
_RATED = (
    r"\brat(?:ed|ing)|\bnot[aeé]\b|bewert|valora|valuta|calific|puntua"
    r"|avalia|beoordel|waarder|betyg|ocen|\bscore"
)
OUT_OF = re.compile(
    rf"{_N} ?(?:(?:{_STARS})\w* ?)?(?:/|out of|of|von|sur|de|su|van(?: de)?|uit|a[vf]|z|na|из)"
    r" ?(5|10|100)(?:[.,]0)?(?![\d/])"
)
_BEST_FIRST = re.compile(rf"(5|10) ?(?:つ星のうち|点満点中|점 만점에) ?{_N}")
_SO_MANY = re.compile(rf"{_N}[ -]?(?:{_STARS})|(?:{_RATED})\w*\W{{1,3}}{_N}$")
_ABOUT_STARS = re.compile(f"{_STARS}|{_RATED}")
_STARRY = re.compile(
    r"\b(?:\w*stars|star|(?:star)?ratings?\w*|rate|rated|score|bubble|grade|sterne?|etoiles?|estrel+as?)\b"
)
_NOT_THE_MARK = re.compile(r"\b(?:count|votes?|helpful\w*|likes?|total|max\w*|best|worst|id|size)\b")
# On a forum, a score is a count of votes.
_VOTES = re.compile(r"\b(?:comment|post|answer|question|vote|reputation|karma|user) score\b")
_FOUND_HELPFUL = re.compile(r"helpful|useful|hilfreich|\b[uú]til")
_ATTRIBUTE = re.compile(r"(?:^|-)(?:rating|rateit-value|score|stars?|rate|note|grade)(?:-?value)?$")
_IN_CLASS = re.compile(
    r"(?:stars?|rating|rate|bubble|score|note)[-_]{0,2}(?:(?:small|mini|medium|value)-)?"
    r"(100|[6-9]0|[1-5](?:[-_.]?[05])?)(?=$|\s|\.[a-z])|(?:^|[\s/_-])([1-5](?:[._][05])?)[-_]?stars?\b",
    re.IGNORECASE,
)
_NUMBERS = ("one", "two", "three", "four", "five")
_IN_WORDS = re.compile(r"\b(?:stars?|rating) ({0})$|\b({0}) stars?\b".format("|".join(_NUMBERS)))
_TERSE = re.compile(r"\s[nrs]-?([1-5])(?:\s|$)")
_SPELT = re.compile(r"\b(?:{})(?=[ -]stars?\b| out of )|(?<=out of )five".format("|".join(_NUMBERS)))
_WIDTH = re.compile(r"(?<![\w-])width: ?(?:calc\()?(\d+(?:\.\d+)?)%")
_PIXELS = re.compile(r"(?<![\w-])width: ?([1-9]\d{0,3})px")
_SHARE = re.compile(r"--(?:percent\w*|rating|fill)[\w-]*: ?(\d+(?:\.\d+)?)%")
_VARIABLE = re.compile(r"--(?:rating|score|stars?)(?:-value)?: ?(\d(?:\.\d+)?) ?(?:;|$)")
_GLYPHS = re.compile(r"[★⭐✭☆✩\ufe0f ]+")
_EMPTY = re.compile(r"\b(?:empty|off|o|far|outlined?|border|inactive|gr[ae]y|unfilled|blank|muted)\b|☆")
_LOOKS = frozenset(
    ("class", "style", "fill", "src", "href", "xlink:href", "data-icon", "data-prefix", "data-testid")
) | {"data-state", "data-active", "data-filled", "color", "stroke", "fill-opacity", "opacity", "d"}
_PLACE = re.compile(r"\d| \S*\b(?:odd|even|first|last)\b")  # of a star in its row
_ICON_TAG = re.compile(r"svg|img|i|span|\w+-icon")
_LONGEST_LABEL = 60


@lru_cache(maxsize=8192)
def _says_stars(names: str) -> bool:
    return bool(_STARRY.search(_VOTES.sub("", names)))


def is_starry(element: HtmlElement | None) -> bool:
    return element is not None and _says_stars(names_of(element))


@lru_cache(maxsize=1024)
def _is_rating_attribute(name: str) -> bool:
    return bool(_ATTRIBUTE.search(name))


def _number(text: str) -> float | None:
    return decimals(text)[0] if re.fullmatch(_N, text.strip()) else None


def _labelled(label: str, starry: bool) -> tuple[float, float | None] | None:
    label = _SPELT.sub(lambda found: str(_NUMBERS.index(found[0]) + 1), " ".join(label.lower().split()))
    if _FOUND_HELPFUL.search(label):
        return None
    if found := _BEST_FIRST.search(label):
        return decimals(found[2])[0], float(found[1])
    if (found := OUT_OF.search(label)) and (starry or _ABOUT_STARS.search(label)):
        return decimals(found[1])[0], float(found[2])
    if found := _SO_MANY.search(label):
        return decimals(found[1] or found[2])[0], None
    return None


@lru_cache(maxsize=2048)
def _in_name(name: str, starry: bool) -> float | None:
    if found := _IN_CLASS.search(name):
        digits = re.sub(r"\D", "", found[1] or found[2])
        return int(digits) / (1 if len(digits) == 1 else 10 if int(digits) <= 50 else 20)
    if starry and (found := _IN_WORDS.search(words_in(name))):
        return _NUMBERS.index(found[1] or found[2]) + 1
    return int(found[1]) if starry and (found := _TERSE.search(name)) else None


def is_rating_label(text: str) -> bool:
    return bool(_GLYPHS.fullmatch(text)) or (len(text) < 30 and _labelled(text, starry=True) is not None)


def marks_on(element: HtmlElement) -> Iterator[Mark]:
    """What this one element says, if anything. Runs on every element of a page, so cheap tests come first."""
    starry = is_starry(element)
    for name, value in element.items():
        if name in ("aria-label", "title", "alt", "data-original-title"):
            if len(value) < 2 * _LONGEST_LABEL and (
                said := _labelled(value, starry or is_starry(element.getparent()))
            ):
                yield Mark(element, Way.LABEL, *said)
            elif starry and 5 in decimals(value)[:2] and (stars := read_stars(value)):
                yield Mark(element, Way.NUMBER, stars)  # a language that we have no words of
        elif name == "itemprop" and value == "ratingValue":
            if numbers := decimals(element.get("content") or line_of(element)):
                best = element.xpath("..//*[@itemprop='bestRating']")
                tops = decimals(best[0].get("content") or line_of(best[0])) if best else []
                yield Mark(element, Way.MICRODATA, numbers[0], tops[0] if tops else None)
        elif name in ("class", "src"):
            if stars := _in_name(value, starry):
                yield Mark(element, Way.CLASS, stars, 5)
        elif name == "style":
            yield from _styled(element, value, starry)
        elif _is_rating_attribute(name) or (starry and name in ("value", "data-value")):
            number = _number(re.sub(r"^(\d)-(\d)$", r"\1.\2", value))
            if number is not None and not _VOTES.search(words_in(name)):
                yield Mark(element, Way.ATTRIBUTE, number)
    yield from _written(element, starry)
    if 0 < len(element) <= 10:
        yield from _icons(element, starry)


def _styled(element: HtmlElement, style: str, starry: bool) -> Iterator[Mark]:
    parent = element.getparent()
    if found := _VARIABLE.search(style):
        yield Mark(element, Way.ATTRIBUTE, float(found[1]))
    elif share := (starry and _SHARE.search(style)) or (is_starry(parent) and _WIDTH.search(style)):
        yield Mark(element, Way.WIDTH, float(share[1]) / 20, 5)
    elif (part := _PIXELS.search(style)) and parent is not None and len(parent) <= 2 and is_starry(parent):
        whole = _PIXELS.search(parent.get("style", ""))
        if whole and int(part[1]) <= int(whole[1]):
            yield Mark(element, Way.WIDTH, 5 * int(part[1]) / int(whole[1]), 5)


def _written(element: HtmlElement, starry: bool) -> Iterator[Mark]:
    start = (element.text or "").strip()
    if not (start or starry) or len(start) > _LONGEST_LABEL or len(element) > 5:
        return
    text = line_of(element) if len(element) else start
    if not text or len(text) > _LONGEST_LABEL:
        return
    if _GLYPHS.fullmatch(text):
        # The empty ones may be the same glyph, in an element of their own that greys them.
        filled = sum(map(start.count, "★⭐✭"))
        in_a_row = len(text) > 2 or _is_in_two_runs(element.getparent())
        if 1 <= filled <= 5:
            yield Mark(element, Way.GLYPHS if in_a_row else Way.LONE_STAR, filled, 5)
    elif re.search(r"\d", text):
        parent = element.getparent()
        starry = starry or is_starry(parent)
        if said := _labelled(text, starry):
            yield Mark(element, Way.LABEL, *said)
        elif found := OUT_OF.fullmatch(text.strip("()")):
            yield Mark(element, Way.NUMBER, decimals(found[1])[0], float(found[2]))
        elif (number := _number(text)) is not None and not _NOT_THE_MARK.search(names_of(element)):
            icon = next(iter(element), element.getnext())
            if starry:
                yield Mark(element, Way.NUMBER, number)
            elif 1 <= number <= 5 and icon is not None and icon.tag in ("svg", "img", "i"):
                yield Mark(element, Way.DIGIT_AND_ICON, number)


def _is_in_two_runs(row: HtmlElement | None) -> bool:
    return row is not None and len(row) == 2 and bool(re.fullmatch("(?:[★☆] ?){5}", line_of(row)))


def _looks(icon: HtmlElement) -> str:
    parts = (value for part in islice(icon.iter(), 8) for name, value in part.items() if name in _LOOKS)
    return " ".join([*" ".join(parts).split(), line_of(icon)])


def _is_empty(icon: HtmlElement) -> bool:
    """A full star may lie under an outline."""
    if len(icon) == 2 and icon.tag != "svg" and not _EMPTY.search(names_of(icon)):
        return all(map(_is_empty, icon))
    look = _looks(icon)
    return bool(_EMPTY.search(words_in(look)) or "☆" in look)


def _icons(row: HtmlElement, starry: bool) -> Iterator[Mark]:
    """A row of stars: those that look like the first are the filled ones."""
    tag = row[len(row) // 2].tag
    icons = [child for child in row if child.tag == tag]
    whole_row = len(icons) in (5, 10)
    if not (starry or is_starry(icons[0]) or (whole_row and _ICON_TAG.fullmatch(str(tag)))):
        return
    if tag != "svg" and any(len(icon) >= 5 for icon in icons):
        return  # these are rows themselves
    icons = [icon for icon in icons if re.fullmatch(r"|[★⭐☆]\ufe0f?|star\w*|grade", line_of(icon))]
    looks = [_looks(icon) for icon in icons]
    named = bool(looks) and all(_says_stars(words_in(look)) or re.search("[★⭐☆]", look) for look in looks)
    if not (named or (len(icons) == 5 and (starry or icons[0].tag == "svg"))):
        return
    if len(icons) <= 2 and any(
        _WIDTH.search(look) or ("stars" in look and "width" in look) for look in looks
    ):
        return  # a bar, whose length says it
    if len(set(looks)) > 3:
        looks = [_PLACE.sub("", look) for look in looks]
    empty = list(map(_is_empty, icons))
    if len(set(looks)) > 3 or (all(empty) and len(set(looks)) == 1) or len(icons) not in (1, 2, 3, 4, 5, 10):
        return
    if empty[0] and not empty[-1]:
        looks.reverse()
    filled = len(list(takewhile(looks[0].__eq__, looks))) + 0.5 * any("half" in look for look in looks[1:])
    yield Mark(row, Way.ICONS if len(icons) > 1 else Way.LONE_STAR, filled, max(5, len(icons)))
