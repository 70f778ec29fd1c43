"""Gathers the examples, learns a layer, and puts it into effect if it passes."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

import filelock
from pydantic import TypeAdapter

from unshill.core.text import digest
from unshill.learning import stored
from unshill.learning.examples import Example
from unshill.learning.fit import learn
from unshill.learning.labels import Labels
from unshill.learning.layer import LearningError, opened
from unshill.learning.protected_people import ProtectedPeople, family
from unshill.learning.report import Report
from unshill.local.home import Home
from unshill.models.detector import Detector, Engine, TextScore
from unshill.store import score_cache
from unshill.store.database import Database

# Scoring is the only slow step. On a slow computer, what is not scored by then is left out.
_SCORING_SECONDS = 35
_BATCH = 32
_LOCK_WAIT_SECONDS = 90

_EXAMPLES = TypeAdapter(list[Example])


def retrain(home: Home, database: Database, engine: Engine, labels: Labels | None = None) -> Report:
    """Always starts from the shipped model. Without `labels`, those of the present layer are used again."""
    with _lock(home):
        deadline = time.monotonic() + _SCORING_SECONDS
        labels = labels or Labels(kept_labels(home))
        shipped = Detector(engine)
        with database.reading() as connection:
            examples = _distinct(stored.corrected(connection), labels.examples, stored.unlabelled(connection))
            digests = {digest(example.text): example.text for example in examples}
            cached = score_cache.read(connection, digests, shipped.version)
        scores = {digests[key]: score for key, score in cached.items()}
        scores |= _score([text for text in digests.values() if text not in scores], shipped, deadline)

        log_odds = {text: score.log_odds for text, score in scores.items() if score.log_odds is not None}
        scored = [example for example in examples if example.text in scores]
        layer, report = learn(scored, log_odds, shipped, family(engine), ProtectedPeople.load())
        report.warnings += labels.warnings
        if late := sum(example.label is not None and example.text not in scores for example in examples):
            report.warnings.append(f"Labelled reviews left out for lack of time: {late:,}.")
        if report.outcome == "accepted":
            layer.save(home.layer, _EXAMPLES.dump_json(labels.examples).decode(), report.model_dump_json())
        return report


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


@contextmanager
def _lock(home: Home) -> Iterator[None]:
    try:
        with filelock.FileLock(home.layer_lock, timeout=_LOCK_WAIT_SECONDS, mode=0o600):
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
