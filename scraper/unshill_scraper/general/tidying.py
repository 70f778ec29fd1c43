"""Rearranges a copy of a card so that one element holds the reviewer's words, all of them and no others."""

import copy
import re
from collections.abc import Collection, Iterator
from itertools import takewhile

from lxml.etree import SubElement
from lxml.html import HtmlElement

from unshill_scraper.cards.dating import is_date_line
from unshill_scraper.cards.marks import marks_on
from unshill_scraper.elements import line_of, names_of, own_text, remove
from unshill_scraper.general import words

LONGEST_LABEL = 60
_LEAST_TEASER = 30
_ELLIPSES = ("…", "...")
_EMPHASIS = ("b", "i", "em", "strong", "u")
_HEADINGS = ("h2", "h3", "h4", "h5", "h6")
_SMALL = ("span", "small", "time", "cite")
_STATED = ("author", "datePublished", "reviewRating")
# lxml parses these, but refuses to be given them.
_UNPRINTABLE = re.compile("[\x00-\x1f\ufffe\uffff]")


def tidy(card: HtmlElement) -> None:
    """Removes the owner's reply and "Read more", which would pass for the review's words."""
    remove(card, _extras(card))
    if own_text(card):
        _box_loose_text(card)


def _box_loose_text(card: HtmlElement) -> None:
    """Gives words that lie directly in the card an element that a selector can name."""
    pieces = [card.text or ""]
    card.text = None
    for child in list(card):
        tail, child.tail = child.tail or "", None
        if child.tag in _EMPHASIS and pieces[-1].strip() and tail.strip():
            pieces[-1] += line_of(child) + tail
            card.remove(child)
        else:
            pieces.append(tail)
    lines = [_UNPRINTABLE.sub(" ", piece).strip().lstrip("|·•–— ") for piece in pieces]
    # "on 14 March 2025", between the name and the text.
    day = next((line for line in lines if len(line) < 30 and is_date_line(line)), None)
    if day and any(line and line != day for line in lines):
        lines.remove(day)
        SubElement(card, "time").text = day
    SubElement(card, "div", {"class": "loose"}).text = " ".join(lines)


def _extras(card: HtmlElement) -> Iterator[HtmlElement]:
    whole = len(line_of(card))
    for element in card.iterdescendants():
        text = own_text(element)
        is_called_a_reply = (
            words.REPLY.search(names_of(element)) and len(line_of(element)) < whole and not is_date_line(text)
        )
        if is_called_a_reply or words.REPLY_START.match(text):
            yield element
        elif text in _ELLIPSES and (rest := element.getnext()) is not None and len(line_of(rest)) > 20:
            yield element  # between the start of a text and its hidden rest
        elif text and len(text) < LONGEST_LABEL and len(label := line_of(element)) < LONGEST_LABEL:
            if words.READ_MORE.match(text) and words.READ_MORE.match(label) and not _in_a_sentence(element):
                yield element
            elif words.REPLY_LABEL.match(label) and not words.BODY.search(names_of(element)):
                # A reply with no name of its own is what follows its heading.
                for holder in (element, *element.iterancestors()):
                    if holder is card or len(line_of(holder)) > LONGEST_LABEL:
                        break
                    yield from (holder, *holder.itersiblings())


def _in_a_sentence(element: HtmlElement) -> bool:
    return element.tag in _EMPHASIS or bool((element.tail or "").strip())


def tidy_body(body: HtmlElement, small_print: Collection[str]) -> None:
    if (outside := body.getparent()) is not None:
        labels = _labels_within(body)
        outside.extend(copy.deepcopy(label) for label in labels)
        for moved in outside[len(outside) - len(labels) :]:
            moved.tail = None
        remove(body, labels)
    remove(body, _teasers_within(body))
    if small_print:
        remove(body, (each for each in body.iterdescendants() if line_of(each) in small_print))
    if body.tag == "p":
        body.extend(list(takewhile(lambda each: _goes_on(body, each), body.itersiblings())))


def _teasers_within(body: HtmlElement) -> Iterator[HtmlElement]:
    """The start of the text may stand before the whole of it, with one of them hidden."""
    for teaser in body.iterdescendants():
        if teaser.attrib and (whole := teaser.getnext()) is not None and whole.attrib != teaser.attrib:
            start = line_of(teaser).rstrip(". …")
            if len(start) > _LEAST_TEASER and line_of(whole).startswith(start):
                yield teaser
                yield from (dots for dots in whole.itersiblings() if line_of(dots) in _ELLIPSES)


def _labels_within(body: HtmlElement) -> list[HtmlElement]:
    """Some cards put the date or the stars in the text's own element, and notices in boxes at its top."""
    labels = [child for child in body if child.get("itemprop") in _STATED]
    if not own_text(body):
        return labels
    at_top = not (body.text or "").strip()
    for child in body:
        text = line_of(child)
        notice = (
            at_top and child.tag == "div" and len(text) < LONGEST_LABEL and not text.endswith(tuple(".!?"))
        )
        signs_off = child.tag in _SMALL and child.getnext() is None and not (child.tail or "").strip()
        is_styled = bool(child.get("class"))
        is_heading = child.tag in _HEADINGS and not _has_words_before(child)
        # Not the title of a book, in a sentence.
        is_title = (at_top or signs_off) and child.tag != "a" and words.SURELY_TITLE.search(names_of(child))
        is_signature = is_styled and len(text) < LONGEST_LABEL and words.AVATAR.search(names_of(child))
        if child not in labels and (
            is_heading
            or is_title
            or is_signature
            or (is_styled and (notice or any(marks_on(child))))
            or ((is_styled or signs_off) and is_date_line(text))
        ):
            labels.append(child)
        at_top = notice and not (child.tail or "").strip()
    return labels


def _has_words_before(child: HtmlElement) -> bool:
    return bool(child.xpath("preceding-sibling::text()[normalize-space()]"))


def _goes_on(first: HtmlElement, paragraph: HtmlElement) -> bool:
    text = line_of(paragraph)
    is_the_sites = words.PERSON.fullmatch(text[:60]) or is_date_line(text) or words.RECOMMENDS.match(text)
    is_sentence = text.endswith((".", "!")) and not is_the_sites
    repeats = text.startswith(line_of(first)[:30])
    return (
        (paragraph.tag, paragraph.get("class")) == ("p", first.get("class")) and is_sentence and not repeats
    )
