"""The wording that sets one group of reviews apart from another."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import compress
from operator import and_

from unshill.core.languages import ENGLISH, Language
from unshill.core.text import normalise, tidy
from unshill.judging.copying.comparable import language_by_words
from unshill.judging.words import RAREST, Phrase, phrases, spaced, split, stem

_SHOWN = 12
_CLAUSE_END = re.compile(r"[.,;:!?()¡¿、。「」]| - ")
_BREAK = "\0"  # normalised text has none
# By length, how rare a phrase's outer words must be: "easy to use" says something, "after" does not.
_LEAST_RARITY = {1: 3.5, 2: 2.0, 3: 2.0}

_Counted = list[tuple[str, int]]


def typical_phrases(first: Sequence[str], second: Sequence[str]) -> tuple[_Counted, _Counted]:
    """For each group: phrases in two or more of its texts, and at least twice as common as in the other."""
    in_first, in_second = _count_users(first), _count_users(second)
    return (
        _leading(in_first, len(first), in_second, len(second)),
        _leading(in_second, len(second), in_first, len(first)),
    )


def _leading(ours: Counter[Phrase], our_size: int, theirs: Counter[Phrase], their_size: int) -> _Counted:
    lead = {}
    for phrase, count in ours.items():
        if count > 1:
            share, other_share = count / our_size, theirs.get(phrase, 0) / max(their_size, 1)
            if share >= 2 * other_share:
                lead[phrase] = share - other_share
    chosen: _Counted = []
    used_words: set[str] = set()
    for phrase in sorted(lead, key=lambda phrase: (-lead[phrase], -len(phrase), phrase)):
        if len(chosen) < _SHOWN and used_words.isdisjoint((phrase[0], phrase[-1])):
            chosen.append((tidy(" ".join(phrase)), ours[phrase]))
            used_words.update(phrase)
    return chosen


def _count_users(texts: Sequence[str]) -> Counter[Phrase]:
    by_language = defaultdict(list)
    for text in texts:
        language = language_by_words(text)
        plain = normalise(text) if language is ENGLISH else spaced(tidy(text)).lower()
        # With two breaks in a row, a phrase that would span clauses starts or ends with one.
        by_language[language].append(split(_CLAUSE_END.sub(f" {_BREAK} {_BREAK} ", plain)))
    return Counter(phrase for language, worded in by_language.items() for phrase in _used(worded, language))


def _used(worded: list[list[str]], language: Language) -> list[Phrase]:
    """Each text's phrases, once."""
    vocabulary = set().union(*worded) - {_BREAK}
    rarity = {word: language.rarity.get(stem(normalise(word).lower()), RAREST) for word in vocabulary}
    used: list[Phrase] = []
    for length, least in _LEAST_RARITY.items():
        rare = {word for word, value in rarity.items() if value >= least}
        for words in worded:
            edges = list(map(rare.__contains__, words))
            used += set(compress(phrases(words, length), map(and_, edges, edges[length - 1 :])))
    return used
