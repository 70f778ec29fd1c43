"""Checks beyond the test splits' own rows: other languages, typographic tricks, and honest highlights."""

import random
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import click
import numpy as np

from unshill.core.text import normalise
from unshill.models.readable import MIN_WORDS
from unshill_scraper import UnsupportedPage, read_page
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


def other_languages(bench: Bench) -> Column:
    rows = [row for row in read_rows(bench.data / "other-languages.jsonl.gz") if row["label"] == "human"]
    log_odds, _ = score(bench.detector, [normalise(row["text"]) for row in rows])
    return {
        "People flagged, nine other languages": rate(log_odds >= bench.default.threshold),
        "English test reviews not judged": rate(np.isinf(bench.default.scores[bench.long])),
    }


def real_pages(bench: Bench, folder: Path) -> Column:
    texts: set[str] = set()
    for file in folder.rglob("*.html"):
        with suppress(UnsupportedPage):
            texts |= {review.text for review in read_page(file.read_bytes()).distinct_reviews}
    long_enough = [normalise(text) for text in texts if len(text.split()) >= MIN_WORDS]
    if not long_enough:
        raise click.ClickException(f"{folder} holds no saved page with reviews.")
    skips = [found.skipped for found in bench.detector.with_engine("svm").score(long_enough)]
    return {
        "Saved pages' texts of six words or more that are read": rate([not skip for skip in skips]),
        "Those passed over as not English": rate([skip == "not_english" for skip in skips]),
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
