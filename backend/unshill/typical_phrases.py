"""The wording that sets one group of reviews apart from another."""

import re
from collections import Counter
from collections.abc import Sequence

from unshill.text import normalise

_LONGEST = 3
_SHOWN = 12
_CLAUSE_END = re.compile(r"[.,;:!?()]| - ")
_WORD = re.compile(r"[a-z0-9]+(?:['-][a-z0-9]+)*")
# These may stand inside a phrase, but at its edge they say nothing.
_GLUE = re.compile(
    r".{1,2}|.*'.*|the|and|but|for|not|you|your|are|was|were|has|had|have|its|our|out|all|any|can|did|"
    r"this|that|they|them|then|than|there|their|these|those|with|from|when|what|which|while|will|would|"
    r"been|into|also|about|just|very|his|her|she|who|how|too|some|one"
)

_Counted = list[tuple[str, int]]


def typical_phrases(first: Sequence[str], second: Sequence[str]) -> tuple[_Counted, _Counted]:
    """For each group: phrases in two or more of its texts and at least twice as common as in the other."""
    holders = _holders(first), _holders(second)
    sizes = len(first), len(second)
    return _leading(*holders, *sizes), _leading(*holders[::-1], *sizes[::-1])


def _leading(ours: Counter[str], theirs: Counter[str], our_size: int, their_size: int) -> _Counted:
    lead = {}
    for phrase, count in ours.items():
        share, other_share = count / our_size, theirs[phrase] / max(their_size, 1)
        if count > 1 and share >= 2 * other_share:
            lead[phrase] = share - other_share
    chosen: _Counted = []
    used_words: set[str] = set()
    for phrase in sorted(lead, key=lambda phrase: (-lead[phrase], -phrase.count(" "), phrase)):
        words = {word for word in phrase.split() if not _GLUE.fullmatch(word)}
        if len(chosen) < _SHOWN and used_words.isdisjoint(words):
            chosen.append((phrase, ours[phrase]))
            used_words |= words
    return chosen


def _holders(texts: Sequence[str]) -> Counter[str]:
    return Counter(phrase for text in texts for phrase in _phrases(text))


def _phrases(text: str) -> set[str]:
    found = set()
    for clause in _CLAUSE_END.split(normalise(text).lower()):
        words = _WORD.findall(clause)
        edges = [index for index, word in enumerate(words) if not _GLUE.fullmatch(word)]
        for position, first in enumerate(edges):
            for last in edges[position : position + _LONGEST]:
                if last - first < _LONGEST:
                    found.add(" ".join(words[first : last + 1]))
    return found
