"""A chatbot's own remarks, or a template's blanks, pasted along with the review."""

import re

from unshill.core.reviews import reason
from unshill.core.text import normalise
from unshill.judging.evidence import Evidence, Findings, Sample
from unshill.judging.signals.ai_text import CHATBOTS_FROM
from unshill.judging.weights import ASSUMED
from unshill.judging.words import passages_of

_WEIGHT = ASSUMED["chatbot_leftovers"]["weight"]
_HERE_IS = r"here(?:'?s| is| are)"
_STARS = r"(?:[1-5]|one|two|three|four|five)[ -]+stars?"
_THING = r"(?:product|item|brand|company|restaurant|business|hotel|store|seller|your|customer|reviewer|book)"
_ANOTHER_TRY = (
    r"(?:me to (?:make (?:it|this|the review) (?:sound )?(?:more|shorter|longer)"
    r"|(?:adjust|change|tweak) the (?:tone|length)|(?:write|create) (?:another|a shorter|a longer))"
    r"|a (?:shorter|longer|more \w+) (?:or [\w ]{1,20} )?version)"
)

# By a word that each needs: looking for that first is far quicker than running the pattern on every review.
_BLANKS = {
    cue: re.compile(
        rf"[\[{{<](?:{_THING}(?:'s)?[ _]+(?:name|title)(?: here)?|name of (?:the |your )?\w+"
        rf"|insert (?:\w+ )?(?:{_THING}|specific)[\w ]{{0,30}}|product|brand|restaurant)[\]}}>]"
    )
    for cue in "[{<"
}
_REMARKS = {
    "review": re.compile(
        rf"^\W*(?:sure|certainly|of course|absolutely|okay|got it)(?: thing)?[ ,.!-]+"
        rf"{_HERE_IS} (?:an?|your|some|\d+|three|five|ten) "
        r"(?:(?!(?:about|of|on|with|honest|my) )[\w,'-]+ ){0,6}reviews?\b"
        rf"|^\W*{_HERE_IS} (?:an?|your) (?:[\w,-]+ ){{0,3}}"
        rf"(?:{_STARS}|sample|possible|draft|revised|rewritten|polished|\d+[ -]word"
        r"|positive|glowing),? (?:[\w,-]+ ){0,4}review\b"
        rf"|\b{_HERE_IS} an? (?:[\w,-]+ ){{0,5}}review (?:you (?:can|could) (?:use|post)|based on your)"
        r"|\bfeel free to (?:adjust|customi[sz]e|modify|tweak|edit|personali[sz]e) (?:this|the) review"
        r"|\bi (?:cannot|can't|am unable to) (?:write|create|generate|provide) (?:an? )?fake review"
    ),
    # In quotation marks, or after "says", it is a reviewer making fun of a book or an app.
    "as an ai": re.compile(
        r"(?:^|(?<=[.!?] )|(?<=sorry, but )|(?<=however, )|(?<=unfortunately, ))"
        r"as an ai(?: language model\b"
        r"|(?: model| assistant)?, i (?:do not|don't|cannot|can't|have no|haven't))"
    ),
    "would you like": re.compile(rf"(?:^|(?<=[.!?\"-] ))would you like {_ANOTHER_TRY}"),
    "let me know if": re.compile(rf"let me know if you(?:'d| would)? (?:like|want|need) {_ANOTHER_TRY}"),
    "regenerate response": re.compile(r"regenerate response\W*$"),
    "chatgpt said:": re.compile(r"^chatgpt said:"),
}


def _search(patterns: dict[str, re.Pattern[str]], lowered: str) -> str | None:
    for cue, pattern in patterns.items():
        if cue in lowered and (match := pattern.search(lowered)):
            return match[0]
    return None


def leftover(normalised: str, chatbots_existed: bool = True) -> str | None:
    lowered = normalised.lower()
    return _search(_BLANKS, lowered) or (_search(_REMARKS, lowered) if chatbots_existed else None)


def find(sample: Sample) -> Findings:
    for index, (review, text) in enumerate(zip(sample.reviews, sample.texts, strict=True)):
        recent = review.date is None or review.date >= CHATBOTS_FROM
        if found := leftover(text, recent):
            highlights = passages_of(review.text, found)
        elif review.title and (found := leftover(normalise(review.title), recent)):
            highlights = []
        else:
            continue
        told = reason("chatbot_leftover", "against", passage=found.strip())
        is_remark = not _search(_BLANKS, found)  # a person can leave a template's blank too
        yield index, Evidence(_WEIGHT, told, "machine", proves_ai=is_remark, highlights=highlights)
