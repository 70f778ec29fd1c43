"""Splits normalised text into words, and finds those words again in the text as the user sees it."""

import re
import string
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from unshill.core.text import normalise, tidy

Phrase = tuple[str, ...]

RAREST = 10.0  # one review in 20,000: the rarity of a word that the table lacks

_MARKS = string.punctuation.replace("'", "").encode()
_TO_SPACES = bytes.maketrans(_MARKS, b" " * len(_MARKS))
# Japanese has no spaces, but its script changes between most words, and few words have three Han characters.
_HAN, _KATAKANA, _HIRAGANA = "\u4e00-\u9fff々", "\u30a1-\u30ff", "\u3041-\u309f"
_UNSPACED_WORD = re.compile(f"[{_HAN}]{{1,2}}|[{_KATAKANA}]+|[{_HIRAGANA}]+")
_CHUNK = re.compile(rf"[^\s{_HAN}{_KATAKANA}{_HIRAGANA}]+|{_UNSPACED_WORD.pattern}")


def split(normalised: str) -> list[str]:
    """Lower-case words without punctuation; "don't" and "dont" are the same word."""
    return normalised.encode().lower().translate(_TO_SPACES, b"'").decode().split()


def spaced(text: str) -> str:
    """With spaces around each Japanese or Chinese word, which `normalise` would run together."""
    return _UNSPACED_WORD.sub(r" \g<0> ", text)


def words_of(written: str) -> list[str]:
    """As `split`, from text in any script."""
    return split(normalise(spaced(tidy(written))))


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


def passages_of(raw: str, part: str) -> list[str]:
    """Where the raw text has this part of its normalised or tidied form."""
    # The part may start or end inside what counts as a Japanese word.
    return passages(raw, {tuple(words_of(part))}) or ([part] if part in raw else [])
