"""Which models run on which data, and with how much of it."""

import dataclasses
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from unshill.core.arrays import Floats, Mask
from unshill.core.reviews import Review
from unshill_training.papers.catalogue import ENTRIES, OURS, members_of_ours
from unshill_training.papers.datasets import DataSet
from unshill_training.papers.model import Model
from unshill_training.papers.runs import Run


class Budget(NamedTuple):
    rows: int | None = None
    folds: int | None = None
    epochs: int | None = None


# What two cores can do in an afternoon. RoBERTa has its whole epoch on salminen.
_BUDGETS = {
    ("bert", "salminen"): Budget(rows=3000, epochs=1),
    ("bert", "ott"): Budget(folds=1),
    ("bert", "yelp-filter"): Budget(rows=600, folds=1, epochs=1),
    ("roberta", "salminen-trimmed"): Budget(rows=8000),
    ("roberta", "ott"): Budget(folds=1),
    ("roberta", "yelp-filter"): Budget(rows=600, folds=1),
}


@dataclass
class Trial:
    """One row of the results: the mean score of its runs, of which only our own recipe has several."""

    name: str
    runs: list[Run]
    study: dict[str, Any] = field(default_factory=dict)
    fewer_epochs: int | None = None

    @property
    def data(self) -> DataSet:
        return self.runs[0].data

    @cached_property
    def tested(self) -> list[int]:
        return [row for fold in self.runs[0].folds for row in fold.test]

    @property
    def truth(self) -> Mask:
        return self.data.fake[self.tested]

    @cached_property
    def scores(self) -> Floats:
        by_run = [[score for fold in run.outcomes for score in fold["scores"]] for run in self.runs]
        return np.asarray(np.mean(by_run, axis=0))

    def scores_of(self, reviews: list[Review]) -> Floats:
        return np.asarray(np.mean([run.scores_of(reviews) for run in self.runs], axis=0))


def changed(model: Model, steps: tuple[str, ...] | None = None, **settings: Any) -> Model:
    system: Any = model.system
    return Model(dataclasses.replace(system, **settings), model.steps if steps is None else steps)


def plan(name: str, data: DataSet, work: Path, steps: tuple[str, ...] | None, full: bool) -> Trial:
    trial = Trial(name, [])
    for member in members_of_ours(len(data.folds[0].train)) if name == OURS else (name,):
        rows, folds, epochs = Budget() if full else _BUDGETS.get((member, data.name), Budget())
        model = changed(ENTRIES[member].model, steps, **{"epochs": epochs} if epochs else {})
        trial.runs.append(Run(member, model, data, work, rows, folds))
        trial.fewer_epochs = epochs
    return trial
