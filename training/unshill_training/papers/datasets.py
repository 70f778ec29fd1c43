"""Labelled reviews, and the folds that each set is scored by."""

import random
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from sklearn.model_selection import StratifiedGroupKFold

from unshill.core.arrays import Mask
from unshill.core.reviews import Review
from unshill.core.text import digest
from unshill_training.files import read_rows

FOLDS = 5
_FAKE = ("machine", "deceptive", "filtered")
_WHOLE_SENTENCES = re.compile(r".*[.!?][\"')]*(?=\s|$)", re.DOTALL)
Fields = dict[str, Any]


class Fold(NamedTuple):
    train: list[int]
    test: list[int]


@dataclass
class DataSet:
    name: str
    reviews: list[Review]
    fake: Mask
    folds: list[Fold]

    @cached_property
    def identity(self) -> str:
        texts = [(review.text, review.rating) for review in self.reviews]
        return digest(ascii((texts, self.fake.tolist(), [tuple(fold) for fold in self.folds])))


def by_group(fake: Mask, groups: Sequence[str]) -> list[Fold]:
    """Folds with like shares of fakes, in which no group is on both sides."""
    splits = StratifiedGroupKFold(FOLDS, shuffle=True, random_state=0).split(fake, fake, groups)
    return [Fold(train.tolist(), test.tolist()) for train, test in splits]


def _holding_out(tested: Sequence[bool]) -> Fold:
    return Fold(np.flatnonzero(np.logical_not(tested)).tolist(), np.flatnonzero(tested).tolist())


def _read(data: Path, name: str) -> list[Fields]:
    return list(read_rows(data / f"{name}.jsonl.gz"))


def _labelled(rows: Sequence[Fields]) -> tuple[list[Review], Mask]:
    reviews = [Review(text=row["text"], rating=row.get("rating")) for row in rows]
    return reviews, np.array([row["label"] in _FAKE for row in rows])


def _by_split(name: str, rows: Sequence[Fields]) -> DataSet:
    return DataSet(name, *_labelled(rows), [_holding_out([row["split"] == "test" for row in rows])])


def salminen(data: Path) -> DataSet:
    return _by_split("salminen", _read(data, "salminen"))


def salminen_trimmed(data: Path) -> DataSet:
    """Both classes lose an unfinished last sentence, and a text with no whole sentence is left out."""
    matches = [(row, _WHOLE_SENTENCES.match(row["text"])) for row in _read(data, "salminen")]
    return _by_split("salminen-trimmed", [row | {"text": whole[0]} for row, whole in matches if whole])


def salminen_dev(data: Path) -> DataSet:
    """The training split alone, a fifth of it held out, so that settings are never chosen on the test."""
    rows = [row for row in _read(data, "salminen") if row["split"] == "train"]
    chance = random.Random(0)
    return DataSet("salminen-dev", *_labelled(rows), [_holding_out([chance.random() < 0.2 for _ in rows])])


def ott(data: Path) -> DataSet:
    rows = _read(data, "ott")
    numbers = sorted({row["fold"] for row in rows})
    return DataSet(
        "ott", *_labelled(rows), [_holding_out([row["fold"] == n for row in rows]) for n in numbers]
    )


def li2014(data: Path) -> DataSet:
    reviews, fake = _labelled(_read(data, "li2014"))
    return DataSet("li2014", reviews, fake, by_group(fake, [review.text for review in reviews]))


def yelp_filter(data: Path) -> DataSet:
    rows = _read(data, "yelp-filter/text")
    reviews, fake = _labelled(rows)
    return DataSet("yelp-filter", reviews, fake, by_group(fake, [row["item"] for row in rows]))


def authorship(data: Path) -> DataSet:
    splits = [(split, _read(data, f"authorship/{split}")) for split in ("train", "test")]
    return _by_split("authorship", [row | {"split": split} for split, rows in splits for row in rows])


NAMED: dict[str, Callable[[Path], DataSet]] = {
    "salminen": salminen,
    "salminen-trimmed": salminen_trimmed,
    "salminen-dev": salminen_dev,
    "ott": ott,
    "li2014": li2014,
    "yelp-filter": yelp_filter,
    "authorship": authorship,
}
