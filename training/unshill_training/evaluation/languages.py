"""Measures the text models of the languages other than English."""

from contextlib import suppress
from pathlib import Path

import click
import numpy as np

from unshill.core.arrays import Floats
from unshill.core.text import digest, normalise, word_count
from unshill.models.detector import Detector
from unshill.models.other_languages import CALIBRATIONS
from unshill.models.readable import MIN_WORDS
from unshill_scraper import UnsupportedPage, read_page
from unshill_training.evaluation.report import with_counts
from unshill_training.files import read_rows
from unshill_training.languages.corpus import LANGUAGES, load_corpus
from unshill_training.markdown import table
from unshill_training.measures import REPORTED_WORDS, rate
from unshill_training.saved_scores import saved
from unshill_training.text_model.corpus import Row
from unshill_training.text_model.scoring import Column, Scored, score


def _score(detector: Detector, written: list[str]) -> Floats:
    return np.column_stack(score(detector, list(map(normalise, written)), written))


def _groups(row: Row) -> list[str]:
    if row.words < REPORTED_WORDS:
        return [f"People flagged, under {REPORTED_WORDS} words"] if row.human else []
    if not row.human:
        return [f"Caught, {row.language}, {row.source}"]
    return [f"People flagged, {row.language}", f"People flagged, source {row.source}"]


def tables(data: Path, weights: Path, pages: Path | None, work: Path) -> dict[str, str]:
    detector, rows = Detector(weights=weights), load_corpus(data).test
    texts, svm = [row.text for row in rows], detector.with_engine("svm")
    models = detector.version + CALIBRATIONS.dump_json(detector.others.calibrations).decode()
    scored = saved(lambda batch: _score(detector, list(batch)), work / "evaluate" / digest(models))
    log_odds, handed_over = scored(texts).T

    own = list(map(_groups, rows))
    names = sorted(
        {name for each in own for name in each}, key=lambda name: (name[0] != "P", "source" in name, name)
    )
    groups = {name: np.array([name in each for each in own]) for name in names}
    default, alone = (
        Scored(scores, detector.threshold()).rates(groups) for scores in (log_odds, _score(svm, texts)[:, 0])
    )
    people = np.array([row.human for row in rows])
    unknown = [
        row["text"]
        for row in read_rows(data / "other-languages.jsonl.gz")
        if row["language"] not in LANGUAGES
    ]
    checks = {
        "People's reviews that the transformer read": rate(handed_over[people] > 0),
        "Test reviews not judged": rate(np.isinf(log_odds)),
        "Reviews in yet other languages that are judged": rate(np.isfinite(_score(svm, unknown)[:, 0])),
    }
    return {
        "Engines": table(
            ["Group", "Reviews", "Default", "SVM alone"],
            ([name, f"{default[name].n:,}", default[name], alone[name]] for name in names),
        ),
        "Other checks": with_counts(checks | (_real_pages(svm, pages) if pages else {})),
    }


def _real_pages(detector: Detector, folder: Path) -> Column:
    texts: set[str] = set()
    for file in folder.rglob("*.html"):
        with suppress(UnsupportedPage):
            texts |= {review.text for review in read_page(file.read_bytes()).distinct_reviews}
    long_enough = [text for text in texts if word_count(text) >= MIN_WORDS]
    if not long_enough:
        raise click.ClickException(f"{folder} holds no saved page with reviews.")
    read = np.isfinite(_score(detector, long_enough)[:, 0])
    return {"Saved pages' texts of six words or more, in any language, that are read": rate(read)}
