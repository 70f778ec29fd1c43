"""Data sets that users bring: a labelled table, or the YelpZip folder as its makers hand it out."""

from pathlib import Path

import click
import numpy as np

from unshill.core.arrays import Mask
from unshill.core.reviews import Review
from unshill.core.text import normalise
from unshill.learning.labels import read_labelled
from unshill.tables import ReadOptions, TableError
from unshill_training.papers.datasets import FOLDS, DataSet, by_group

_YELPZIP_FILES = ("metadata", "reviewContent")


def labelled_file(path: Path, options: ReadOptions, column: str | None) -> DataSet:
    try:
        rows, warnings = read_labelled(path, options, column)
    except TableError as error:
        raise click.ClickException(f"{path}: {error}") from error
    for warning in warnings:
        click.echo(f"{path.name}: {warning}", err=True)
    # A text on both sides of a fold would be scored from memory.
    texts: dict[str, tuple[Review, bool]] = {}
    for review, label in rows:
        texts.setdefault(normalise(review.text).lower() or review.text, (review, label in ("ai", "fake")))
    if repeats := len(rows) - len(texts):
        click.echo(f"{path.name}: Rows left out because they repeat an earlier text: {repeats:,}.", err=True)
    reviews = [review for review, _ in texts.values()]
    fake = np.array([is_fake for _, is_fake in texts.values()])
    groups = [review.item or text for text, (review, _) in texts.items()]
    if min(fake.sum(), (~fake).sum()) < 2 * FOLDS:
        raise click.ClickException(
            f"{path} needs at least {2 * FOLDS} different reviews of each class."
            f" It has {fake.sum():,} fake and {(~fake).sum():,} real."
        )
    if _too_few(fake, groups):
        click.echo(f"{path.name}: A class has under {FOLDS} items, so folds are drawn by row.", err=True)
        groups = list(texts)
    return DataSet(path.name, reviews, fake, by_group(fake, groups))


def _too_few(fake: Mask, groups: list[str]) -> bool:
    return any(len(set(np.array(groups, object)[fake == side])) < FOLDS for side in (False, True))


def yelpzip(folder: Path) -> DataSet:
    """One fold of five, by business, as the paper also tests on a fifth."""
    if not all((folder / name).is_file() for name in _YELPZIP_FILES):
        raise click.ClickException(f"{folder} lacks YelpZip's files, {' and '.join(_YELPZIP_FILES)}.")
    try:
        with (folder / "metadata").open(encoding="utf-8-sig") as lines:
            facts = {
                (user, business): (float(stars), label == "-1")
                for user, business, stars, label, _ in map(str.split, filter(str.strip, lines))
            }
        with (folder / "reviewContent").open(encoding="utf-8-sig", newline="\n") as lines:
            rows = [line.rstrip("\r\n").split("\t", 3) for line in lines if line.strip()]
        reviews = [Review(text=text, item=item, rating=facts[user, item][0]) for user, item, _, text in rows]
    except (ValueError, KeyError) as error:
        raise click.ClickException(
            f"{folder} is not as YelpZip is handed out: each line of metadata has user, business, stars,"
            f" label and date, and its line in reviewContent has user, business, date and text ({error!r})."
        ) from error
    fake = np.array([facts[user, item][1] for user, item, *_ in rows])
    return DataSet("yelpzip", reviews, fake, by_group(fake, [row[1] for row in rows])[:1])
