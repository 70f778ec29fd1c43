"""Checks beyond the test splits' own rows: typographic tricks, and honest highlights."""

import random
import re
from collections.abc import Callable

import numpy as np

from unshill.core.text import normalise
from unshill_training.evaluation.bench import Bench
from unshill_training.files import read_rows
from unshill_training.measures import rate
from unshill_training.text_model.scoring import Column, score

_SAMPLE = 2000
_HIGHLIGHT_SAMPLE = 300
_TRICKS: dict[str, Callable[[str], str]] = {
    "zero-width characters": lambda text: re.sub(r"(\w\w)", "\\1\u200b", text),
    "look-alike letters": lambda text: text.translate(str.maketrans("aeopcAEHT", "аеорсАЕНТ")),
    "curly quotes": lambda text: text.replace("'", "’").replace('"', "”"),
    "spacing": lambda text: text.replace(". ", ".\n\n").replace(",", " ,").replace(" a", "\u00a0 a"),
}


def typography(bench: Bench) -> Column:
    rows = [row["text"] for row in read_rows(bench.data / "authorship" / "test-unseen.jsonl.gz")]
    written = random.Random(0).sample(rows, min(_SAMPLE, len(rows)))
    column = {}
    for name, trick in _TRICKS.items():
        pairs = [(normalise(text), normalise(trick(text))) for text in written]
        # Equal texts get equal scores, so only the rest need scoring.
        differing = [text for pair in pairs if pair[0] != pair[1] for text in pair]
        flags = score(bench.detector, differing)[0] >= bench.default.threshold
        column[f"Flags changed by {name}"] = rate(np.arange(len(pairs)) < (flags[::2] != flags[1::2]).sum())
    return column


def highlights(bench: Bench) -> Column:
    """If highlights are faithful, cutting them out lowers the score more than cutting as much elsewhere."""
    chance = random.Random(0)
    is_flagged = bench.long & (bench.default.scores >= bench.default.threshold)
    flagged = [bench.texts[index] for index in np.flatnonzero(is_flagged)]
    without_phrases, without_others = [], []
    for text in chance.sample(flagged, min(_HIGHLIGHT_SAMPLE, len(flagged))):
        words = text.split()
        for phrase in bench.detector.phrases([text])[0]:
            text = text.replace(phrase, "", 1)
            start = chance.randint(0, len(words) - len(phrase.split()))
            del words[start : start + len(phrase.split())]
        without_phrases.append(normalise(text))
        without_others.append(normalise(" ".join(words)))
    cut, control = score(bench.detector, without_phrases)[0], score(bench.detector, without_others)[0]
    judged = np.isfinite(cut) & np.isfinite(control)
    name = "Cutting the highlights lowers the score more than cutting random phrases"
    return {name: rate((cut < control)[judged])} if judged.any() else {}
