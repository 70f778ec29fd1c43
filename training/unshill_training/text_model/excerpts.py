"""Cuts people's long reviews into short ones. Short, polished people are rare, and draw most false flags."""

import random
import re
from collections.abc import Sequence
from dataclasses import replace

from unshill_training.text_model.corpus import Row

_FROM_WORDS = 60
_SENTENCES = 15


def excerpts(rows: Sequence[Row]) -> list[Row]:
    chance = random.Random(0)
    pieces = []
    for row in rows:
        if not row.human or row.words < _FROM_WORDS:
            continue
        words: list[str] = []
        for sentence in re.split(r"(?<=[.!?]) ", row.text)[:_SENTENCES]:
            words += sentence.split()
            if chance.randint(20, 70) <= len(words) < row.words:
                pieces.append(replace(row, text=" ".join(words), words=len(words), generator="excerpt"))
                words = []
    return pieces
