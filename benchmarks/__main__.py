"""Times Unshill through each interface: make bench DATA=DIR"""

import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks import admin, api, backend, browser, commands, engines, history
from benchmarks.inputs import Inputs
from benchmarks.published import HEADER, publish
from benchmarks.timing import Results, Row
from tests.browser.shopper import REAL_FOLDER
from unshill_training.markdown import table
from unshill_training.options import data_option

# By the name that runs it alone: its heading, and what measures it in an empty folder.
PARTS: dict[str, tuple[str, Callable[[Inputs, Path], Results]]] = {
    "engines": ("Engines", engines.measure),
    "backend": ("Starting and idling", backend.measure),
    "api": ("HTTP", api.measure),
    "browser": ("Browser", lambda inputs, folder: browser.badges(inputs.texts, folder)),
    "commands": ("Command line", commands.measure),
    "admin": ("Admin page", admin.measure),
    "history": ("With a million reviews stored", history.measure),
}


@click.command()
@data_option
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(data: Path, parts: tuple[str, ...]) -> None:
    """Run the named parts, or all, and bring their rows in docs/performance.md up to date."""
    inputs = Inputs(data, REAL_FOLDER)
    for heading, measure in map(PARTS.__getitem__, parts or PARTS):
        started = time.monotonic()
        with TemporaryDirectory() as folder:
            rows = [Row(*row) for row in measure(inputs, Path(folder))]
        click.echo(f"### {heading}\n\n{table(HEADER, rows)}\n")
        click.echo(f"That part took {time.monotonic() - started:.0f} s.\n", err=True)
        publish(rows)


main()
