"""Cuts texts into the windows of tokens that the transformer reads."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from tokenizers import Tokenizer

from unshill.core.arrays import Floats

Window = list[int]
ScoreWindows = Callable[[Sequence[Window]], Floats]

START, PAD, END = 0, 1, 2
WINDOW_TOKENS = 128
MOST_WINDOWS = 3
_MOST_CHARACTERS = 12 * WINDOW_TOKENS * MOST_WINDOWS  # more than the windows can hold


def cut(tokenizer: Tokenizer, normalised: Sequence[str]) -> list[list[Window]]:
    """Each text's opening, in windows of equal length so that none is a scrap."""
    room = WINDOW_TOKENS - 2
    texts = [text[:_MOST_CHARACTERS] for text in normalised]
    windows = []
    for encoding in tokenizer.encode_batch_fast(texts, add_special_tokens=False):
        # "<s>" typed in a review is text, not a control token.
        ids = [token for token in encoding.ids if token > END][: room * MOST_WINDOWS]
        parts = np.array_split(ids, math.ceil(len(ids) / room) or 1)
        windows.append([[START, *part.tolist(), END] for part in parts])
    return windows


def score_texts(tokenizer: Tokenizer, score_windows: ScoreWindows, normalised: Sequence[str]) -> Floats:
    """The mean over each text's windows: one row per text, one column per output."""
    by_text = cut(tokenizer, normalised)
    counts = np.array([len(windows) for windows in by_text])
    scores = score_windows([window for windows in by_text for window in windows])
    means: Floats = np.add.reduceat(scores, counts.cumsum() - counts) / counts[:, None]
    return means
