"""Trains and scores one model on one data set, keeping each step so that nothing is done twice."""

import copy
import json
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import click
import numpy as np

from unshill.core.arrays import Floats
from unshill.core.reviews import Review
from unshill.core.text import digest
from unshill.local.home import write_private
from unshill_training.papers.datasets import DataSet, Fold
from unshill_training.papers.model import Model, load


def kept(path: Path, make: Callable[[], Any]) -> Any:
    if not path.exists():
        write_private(path, json.dumps(make()))
    return json.loads(path.read_bytes())


def _identity(reviews: Sequence[Review]) -> str:
    return digest(json.dumps([(review.text, review.rating) for review in reviews]))


@dataclass
class Run:
    name: str
    model: Model  # untrained
    data: DataSet
    work: Path
    most_rows: int | None = None
    most_folds: int | None = None

    @cached_property
    def folder(self) -> Path:
        key = digest(f"{self.model} {self.data.identity} {self.most_rows}")
        return self.work / f"{self.name}-{key[:12]}"

    @property
    def model_file(self) -> Path:
        """Of the first fold's model."""
        return self.folder / "model.skops"

    @cached_property
    def folds(self) -> list[Fold]:
        return [Fold(self._drawn(train), test) for train, test in self.data.folds[: self.most_folds]]

    def _drawn(self, rows: list[int]) -> list[int]:
        if not self.most_rows or self.most_rows >= len(rows):
            return rows
        return random.Random(0).sample(rows, self.most_rows)

    @cached_property
    def outcomes(self) -> list[dict[str, Any]]:
        """For each fold: `scores` of its test rows, the `seconds` of processor time to train, and `curve`."""
        numbers = range(len(self.folds))
        return [kept(self.folder / f"fold-{number}.json", partial(self._train, number)) for number in numbers]

    def _train(self, number: int) -> dict[str, Any]:
        click.echo(f"Training {self.name} on {self.data.name}, {number + 1} of {len(self.folds)}", err=True)
        train, test = self.folds[number]
        model, checkpoint = copy.deepcopy(self.model), self.folder / f"fold-{number}.safetensors"
        self.folder.mkdir(parents=True, exist_ok=True)
        started = time.process_time()
        curve = model.fit([self.data.reviews[row] for row in train], self.data.fake[train], checkpoint)
        seconds = time.process_time() - started + curve.earlier_seconds
        if number == 0:
            model.save(self.model_file)
        scores = model.score([self.data.reviews[row] for row in test])
        checkpoint.unlink(missing_ok=True)
        return {"scores": scores.tolist(), "seconds": seconds, "curve": asdict(curve)}

    def trained(self) -> Model:
        return load(self.model_file)

    def scores_of(self, reviews: Sequence[Review]) -> Floats:
        path = self.folder / f"scores-{_identity(reviews)[:12]}.json"
        return np.array(kept(path, lambda: self.trained().score(reviews).tolist()))
