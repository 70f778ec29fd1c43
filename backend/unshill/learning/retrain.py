"""Gathers the examples, learns a layer, and puts it into effect if it passes."""

import dataclasses
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

import filelock
import numpy as np
from pydantic import TypeAdapter

from unshill.core.text import digest
from unshill.learning import stored
from unshill.learning.examples import Example
from unshill.learning.fit import learn
from unshill.learning.labels import Labels
from unshill.learning.layer import Layer, LearningError, can_adjust, opened
from unshill.learning.protected_people import ProtectedPeople, family
from unshill.learning.report import FEWEST_EXAMPLES, Report
from unshill.local.home import Home, remove_drafts
from unshill.models.detector import Detector, Engine, TextScore
from unshill.store import score_cache
from unshill.store.database import Database

# Scoring is the only slow step. On a slow computer, what is not scored by then is left out.
_SCORING_SECONDS = 35
_BATCH = 32
_LOCK_WAIT_SECONDS = 90

_EXAMPLES = TypeAdapter(list[Example])


def retrain(home: Home, database: Database, shipped: Detector, labels: Labels | None = None) -> Report:
    """Always starts from the shipped model. Without `labels`, those of the present layer are used again."""
    with _lock(home):
        used = labels or Labels(kept_labels(home))
        layer, report, usable = _fit(database, shipped, used)
        # Corrections alone may be enough, and a stray file would then displace the labels that are kept.
        if labels and usable < FEWEST_EXAMPLES and report.outcome == "accepted":
            report.outcome = "too_few"
        if report.outcome == "accepted":
            _save(home, layer, used, report)
        return report


def renew(home: Home, database: Database, shipped: Detector) -> None:
    """Fits a layer for other weights again. If it then fails the checks, an empty one keeps its labels."""
    with _lock(home):
        old = Layer.load(home.layer)
        if old.model == shipped.calibration.version:
            return
        own_engine: Engine = "svm" if old.family == "svm" else "auto"
        labels = Labels(kept_labels(home))
        detector = shipped.with_engine(shipped.engine if family(shipped.engine) == old.family else own_engine)
        layer, report, _ = _fit(database, detector, labels)
        if report.outcome != "accepted":
            layer = dataclasses.replace(layer, weights=np.zeros_like(layer.weights))
        _save(home, layer, labels, report)


def reset(home: Home) -> None:
    """Back to the shipped model. Waits for a retraining under way, which would bring the layer back."""
    with _lock(home):
        home.layer.unlink(missing_ok=True)


def kept_labels(home: Home) -> list[Example]:
    with suppress(LearningError), opened(home.layer) as arrays:
        return _EXAMPLES.validate_json(arrays["labels"].item())
    return []


def kept_report(home: Home) -> Report | None:
    with suppress(LearningError), opened(home.layer) as arrays:
        return Report.model_validate_json(arrays["report"].item())
    return None


def _fit(database: Database, shipped: Detector, labels: Labels) -> tuple[Layer, Report, int]:
    """Also how many of the labels say who wrote a text that could be scored."""
    deadline = time.monotonic() + _SCORING_SECONDS
    with database.reading() as connection:
        # A label says who wrote a text, where a correction only hints at it.
        examples = _distinct(labels.examples, stored.corrected(connection), stored.unlabelled(connection))
        digests = {digest(example.text): example.text for example in examples}
        cached = score_cache.read(connection, digests, shipped.version)
    scores = {digests[key]: score for key, score in cached.items()}
    scores |= _score([text for text in digests.values() if text not in scores], shipped, deadline)

    log_odds = {
        text: score.log_odds
        for text, score in scores.items()
        if score.log_odds is not None and can_adjust(score)
    }
    scored = [example for example in examples if example.text in scores]
    layer, report = learn(scored, log_odds, shipped, family(shipped.engine), ProtectedPeople.load())
    report.warnings += labels.warnings
    if late := sum(example.label is not None and example.text not in scores for example in examples):
        report.warnings.append(f"Labelled reviews left out for lack of time: {late:,}.")
    usable = {example.text for example in labels.examples if example.label != "fake"} & log_odds.keys()
    return layer, report, len(usable)


def _save(home: Home, layer: Layer, labels: Labels, report: Report) -> None:
    layer.save(home.layer, _EXAMPLES.dump_json(labels.examples).decode(), report.model_dump_json())


@contextmanager
def _lock(home: Home) -> Iterator[None]:
    try:
        with filelock.FileLock(home.layer_lock, timeout=_LOCK_WAIT_SECONDS, mode=0o600):
            remove_drafts(home.layer)  # they hold labelled texts
            yield
    except filelock.Timeout:
        raise LearningError("Another retraining is still under way. Try again when it is done.") from None


def _distinct(*sources: Sequence[Example]) -> list[Example]:
    """One example per text, from the first source that has it. Within a source, doubt favours the writer."""
    chosen: dict[str, Example] = {}
    for source in sources:
        people = {example.text: example for example in source if not example.by_machine}
        for example in source:
            chosen.setdefault(example.text, people.get(example.text, example))
    return list(chosen.values())


def _score(texts: list[str], detector: Detector, deadline: float) -> dict[str, TextScore]:
    scores: dict[str, TextScore] = {}
    for start in range(0, len(texts), _BATCH):
        batch = texts[start : start + _BATCH]
        scores.update(zip(batch, detector.score(batch), strict=True))
        if time.monotonic() > deadline:
            break
    return scores
