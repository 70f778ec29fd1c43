"""The one normalisation that training and serving share.

Typography tells where a text was copied from, not who wrote it, and is the cheapest thing to disguise.
So the models see plain ASCII with regular spacing.
"""

import hashlib
import html
import re
import unicodedata
from functools import lru_cache

from anyascii import anyascii

# Transliteration goes by sound (Cyrillic "р" is "r"), so letters that merely look Latin are mapped first.
_LOOK_ALIKES = dict(
    zip(
        "аеорсухіјѕԁһԛԝӏкмтнвпгАВЕКМНОРСТХУІЈЅԚԜαεικνορτυχγϲϳΑΒΕΖΗΙΚΜΝΟΡΤΥΧɑɡıօոսհ",
        "aeopcyxijsdhqwlkmthbnrABEKMHOPCTXYIJSQWaeikvoptuxycjABEZHIKMNOPTYXagionuh",
        strict=True,
    )
)
_SPECIAL = _LOOK_ALIKES | {"—": " - ", "―": " - ", "´": "'", "\u3164": "", "\uffa0": ""}
_DROPPED_CATEGORIES = {"Cf", "Cc", "Co", "Cs", "Cn", "So", "Sk", "Mn", "Me"}

_UNUSUAL = re.compile(r"[^ -~]")
_LINE_BREAK_TAG = re.compile(r"<br\s*/?>", re.IGNORECASE)
_DASH = re.compile(r" ?-{2,}| -|- ")
_SPACE_BEFORE_MARK = re.compile(r" (?:(?=[.,!?;:)])|(?<=\( ))")
_LOST_SPACE = re.compile(r"([.,!?;:)])(?=[A-Za-z])")
_TOKEN = re.compile(r"[A-Za-z]+(?:'[A-Za-z]+)?|\d+|\.{2,}|\S")


@lru_cache(maxsize=4096)
def _plain(character: str) -> str:
    if character in _SPECIAL:
        return _SPECIAL[character]
    if character.isspace():
        return " "
    if unicodedata.category(character) in _DROPPED_CATEGORIES:
        return ""
    return "".join(_LOOK_ALIKES.get(c) or anyascii(c) for c in unicodedata.normalize("NFKC", character))


def normalise(text: str) -> str:
    text = _LINE_BREAK_TAG.sub(" ", html.unescape(text))
    text = _UNUSUAL.sub(lambda match: _plain(match[0]), text)
    text = " ".join((_DASH.sub(" - ", text) if "-" in text else text).split())
    return _LOST_SPACE.sub(r"\1 ", _SPACE_BEFORE_MARK.sub("", text))


def tokens(normalised: str) -> list[str]:
    """Words, numbers and punctuation marks, with their case."""
    return _TOKEN.findall(normalised)


def digest(normalised: str) -> str:
    return hashlib.blake2b(normalised.encode(), digest_size=16).hexdigest()
