"""Keeps slow scores on disk, so that no text is scored twice by one model."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from rich.console import Console
from rich.progress import track

from unshill.core.arrays import Floats
from unshill.core.text import digest

Score = Callable[[Sequence[str]], Floats]
_AT_ONCE = 500


def saved(score: Score, folder: Path) -> Score:
    """`folder` must be named for the model, as scores are found by their text alone."""

    def score_once(texts: Sequence[str]) -> Floats:
        folder.mkdir(parents=True, exist_ok=True)
        known: dict[str, Floats] = {}
        for path in folder.glob("*.npz"):
            with np.load(path) as part:
                known.update(zip(part["keys"].tolist(), part["scores"], strict=True))
        new = [text for text in dict.fromkeys(texts) if digest(text) not in known]
        starts = range(0, len(new), _AT_ONCE)
        for start in track(starts, "Scoring", console=Console(stderr=True), transient=True):
            batch = new[start : start + _AT_ONCE]
            keys, scores = [digest(text) for text in batch], score(batch)
            unfinished = folder / f"{keys[0]}.part"
            with unfinished.open("wb") as file:
                np.savez(file, keys=keys, scores=scores)
            unfinished.replace(unfinished.with_suffix(".npz"))
            known.update(zip(keys, scores, strict=True))
        return np.array([known[digest(text)] for text in texts])

    return score_once
