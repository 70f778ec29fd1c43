"""`unshill retrain`: adapts the model to the user's corrections and labels."""

import dataclasses
from contextlib import closing
from pathlib import Path
from typing import Any, get_args

import click
from pydantic import ValidationError
from rich.console import Console
from rich.table import Table

from unshill.cli import score, terminal
from unshill.learning import retrain
from unshill.learning.labels import read_labels
from unshill.learning.layer import LearningError
from unshill.learning.report import Report
from unshill.local.home import Home
from unshill.local.settings import Settings
from unshill.models.detector import Detector, EngineError, Sensitivity
from unshill.store.database import Database, NewerDatabase, StoreError
from unshill.tables import ReadOptions, TableError


@click.command("retrain")
@click.option(
    "--labels",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A table of reviews labelled ai or human. Replaces the one given before.",
)
@click.option("--reset", is_flag=True, help="Go back to the shipped model. Corrections are kept.")
@click.option("--label-column", metavar="NAME", help="Where the labels are.")
def command(labels: Path | None, reset: bool, label_column: str | None, **reading: Any) -> None:
    """Learn a personal layer from your corrections, your labelled file and the stored reviews.

    It takes effect, also in a running backend, only if it flags no more people than the shipped model.
    """
    if reset and labels:
        raise click.UsageError("Give either --labels or --reset.")
    home = Home()
    try:
        home.prepare()
        if reset:
            retrain.reset(home)
            click.echo("The shipped model is in use.")
            return
        engine = Settings.load(home).engine
        with Console(stderr=True).status("Learning"), closing(Database(home.database)) as database:
            labelled = read_labels(labels, ReadOptions(**reading), label_column) if labels else None
            report = retrain.retrain(home, database, Detector(engine), labelled)
    except (TableError, LearningError, EngineError, StoreError, NewerDatabase, OSError) as error:
        raise click.ClickException(terminal.printable(str(error))) from error
    except ValidationError as error:
        raise click.ClickException(home.settings_advice) from error
    _print(report)


# A labelled file is read like any other, so it takes the same options.
_READING = {field.name for field in dataclasses.fields(ReadOptions)}
command.params += [option for option in score.command.params if option.name in _READING]


def _print(report: Report) -> None:
    for warning in report.warnings:
        click.echo(terminal.printable(warning), err=True)
    click.echo(report.basis)
    if report.comparisons:
        levels = (level.title() for level in get_args(Sensitivity))
        table = Table("Held out", "Reviews", *levels, caption="Flagged before -> after, at each sensitivity")
        for group in report.comparisons:
            counts = (f"{before} -> {after}" for before, after in group.flagged.values())
            table.add_row(group.name, f"{group.reviews:,}", *counts)
        terminal.open_console().print(table)
    click.echo(report.message)
