"""Splits normalised text into words, and finds those words again in the text as the user sees it."""

import re
import string
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from unshill.core.text import normalise

Phrase = tuple[str, ...]

RAREST = 10.0  # one review in 20,000: the rarity of a word that the table lacks

_MARKS = string.punctuation.replace("'", "").encode()
_TO_SPACES = bytes.maketrans(_MARKS, b" " * len(_MARKS))
_CHUNK = re.compile(r"\S+")


def split(normalised: str) -> list[str]:
    """Lower-case words without punctuation; "don't" and "dont" are the same word."""
    return normalised.encode().lower().translate(_TO_SPACES, b"'").decode().split()


def stem(word: str) -> str:
    return word.removesuffix("s")[:6]


def phrases(words: Sequence[str], length: int) -> Iterator[Phrase]:
    return zip(*(words[start:] for start in range(length)), strict=False)


def passages(raw: str, wanted: Collection[Phrase]) -> list[str]:
    """The exact stretches of the raw text that the wanted phrases cover."""
    placed = [(word, chunk.span()) for chunk in _CHUNK.finditer(raw) for word in split(normalise(chunk[0]))]
    words = [word for word, _ in placed]
    covered = [False] * len(words)
    for length in set(map(len, wanted)):
        for start, phrase in enumerate(phrases(words, length)):
            if phrase in wanted:
                covered[start : start + length] = [True] * length
    runs = [list(run) for is_covered, run in groupby(range(len(words)), covered.__getitem__) if is_covered]
    return [raw[placed[run[0]][1][0] : placed[run[-1]][1][1]] for run in runs]


def passages_of(raw: str, normalised_part: str) -> list[str]:
    words = tuple(split(normalised_part))
    return passages(raw, {words})
