"""Turns a trial into the figures that papers.json keeps."""

import random
import time
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from scipy.stats import norm, rankdata
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

from unshill.core.arrays import Floats, Mask
from unshill.core.reviews import Review
from unshill_training.files import read_rows
from unshill_training.measures import FALSE_FLAGS, REPORTED_WORDS, rate, threshold_for
from unshill_training.papers.catalogue import ENTRIES, PAPER_OF, TRANSFORMERS
from unshill_training.papers.datasets import salminen_trimmed
from unshill_training.papers.runs import Run, kept
from unshill_training.papers.shipped import Shipped
from unshill_training.papers.trials import Trial

Result = dict[str, Any]
_TIMED_REVIEWS = 500
# Transformers are a hundred times slower, so they get samples.
_TIMED_BY_TRANSFORMERS = 100
_UNSEEN_FOR_TRANSFORMERS = (2000, 600)


def auc_with_interval(scores: Floats, fake: Mask) -> tuple[float, float, float]:
    """DeLong's 95% interval."""
    ranks = rankdata(scores)
    placements = [(ranks[side] - rankdata(scores[side])) / (~side).sum() for side in (fake, ~fake)]
    margin = norm.ppf(0.975) * np.sqrt(sum(side.var(ddof=1) / len(side) for side in placements))
    auc = float(placements[0].mean())
    return auc, max(0, auc - float(margin)), min(1, auc + float(margin))


def _seconds_a_review(run: Run) -> float:
    def measure() -> float:
        model, test = run.trained(), run.folds[0].test
        count = _TIMED_BY_TRANSFORMERS if run.name in TRANSFORMERS else _TIMED_REVIEWS
        reviews = [run.data.reviews[row] for row in random.Random(0).sample(test, min(count, len(test)))]
        model.score(reviews[:2])  # loads what it needs
        started = time.perf_counter()
        model.score(reviews)
        return (time.perf_counter() - started) / len(reviews)

    return float(kept(run.folder / "speed.json", measure))


def measure(trial: Trial) -> Result:
    first, truth, flagged = trial.runs[0], trial.truth, trial.scores > 0
    accuracy = rate(flagged == truth)
    auc, *auc_interval = auc_with_interval(trial.scores, truth)
    by_class = precision_recall_fscore_support(truth, flagged, labels=[True, False], zero_division=0)[:3]
    fake, real = (
        dict(zip(("precision", "recall", "f1"), figures, strict=True))
        for figures in np.transpose(by_class).tolist()
    )
    entry = ENTRIES.get(trial.name)
    result = {
        "model": trial.name,
        "data": trial.data.name,
        **trial.study,
        "accuracy": accuracy.share,
        "auc": auc,
        "accuracy_interval": [accuracy.low, accuracy.high],
        "auc_interval": auc_interval,
        "majority_accuracy": float(max(truth.mean(), 1 - truth.mean())),
        "fake": fake,
        "real": real,
        "confusion": confusion_matrix(truth, flagged, labels=[True, False]).tolist(),
        "paper": PAPER_OF[trial.name],
        "reported": entry.reported if entry else {},
        "preprocessing": list(first.model.steps),
        "train_rows": [min(len(run.folds[0].train) for run in trial.runs), len(trial.data.folds[0].train)],
        "folds": [len(first.folds), len(trial.data.folds)],
        "fewer_epochs": trial.fewer_epochs,
        "train_seconds": sum(fold["seconds"] for run in trial.runs for fold in run.outcomes)
        / len(first.folds),
    }
    if entry and isinstance(entry.system, Shipped):
        result["weights"] = entry.system.version.partition("-")[0]
    if not trial.study:
        result["reviews_per_second"] = 1 / sum(map(_seconds_a_review, trial.runs))
    return result


class BeyondSalminen:
    """Harder tests of a model that was trained on Salminen."""

    def __init__(self, data: Path) -> None:
        rows = read_rows(data / "authorship" / "test-unseen.jsonl.gz")
        long_enough = [row for row in rows if len(row["text"].split()) >= REPORTED_WORDS]
        random.Random(0).shuffle(long_enough)
        self.people, self.fresh = (
            [
                Review(text=row["text"], rating=row.get("rating"))
                for row in long_enough
                if row.get("kind") == kind
            ]
            for kind in (None, "fresh")
        )
        self.trimmed = salminen_trimmed(data)

    def measure(self, trial: Trial) -> Result:
        return self._unseen(trial) | self._without_cut_off_sentences(trial)

    def _unseen(self, trial: Trial) -> Result:
        slow = any(run.name in TRANSFORMERS for run in trial.runs)
        most_people, most_fresh = _UNSEEN_FOR_TRANSFORMERS if slow else (None, None)
        people, fresh = self.people[:most_people], self.fresh[:most_fresh]
        scores = trial.scores_of(people + fresh)
        caught = rate(scores[len(people) :] >= threshold_for(scores[: len(people)], FALSE_FLAGS))
        return {"caught_unseen": asdict(caught), "unseen_people": len(people)}

    def _without_cut_off_sentences(self, trial: Trial) -> Result:
        test = self.trimmed.folds[0].test
        scores = dict(zip((trial.data.reviews[row] for row in trial.tested), trial.scores, strict=True))
        if shortened := [
            self.trimmed.reviews[row] for row in test if self.trimmed.reviews[row] not in scores
        ]:
            scores.update(zip(shortened, trial.scores_of(shortened), strict=True))
        right = [(scores[self.trimmed.reviews[row]] > 0) == self.trimmed.fake[row] for row in test]
        return {"trimmed_accuracy": float(np.mean(right))}
