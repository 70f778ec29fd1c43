"""`unshill score`: judges a file of reviews."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, get_args

import click
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from unshill.cli import terminal
from unshill.models.detector import Engine, Sensitivity
from unshill.tables import Outcome, ReadOptions, TableError, open_table
from unshill.tables.columns import FIELDS
from unshill.tables.options import DateOrder, Format
from unshill.tables.output import json_line, write_csv
from unshill.tables.scoring import Result, judge_table


def _columns(_context: click.Context, _option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    chosen = {}
    for field, equals, name in (pair.partition("=") for pair in pairs):
        if field not in FIELDS or not equals:
            raise click.BadParameter(f"write FIELD=NAME, where FIELD is one of {', '.join(FIELDS)}.")
        chosen[field] = name
    return chosen


def _delimiter(_context: click.Context, _option: click.Parameter, value: str | None) -> str | None:
    if value in ("tab", "\\t"):
        return "\t"
    if value is not None and (len(value) != 1 or value in ' "\r\n'):
        raise click.BadParameter("give one character, such as ';', or the word tab.")
    return value


@click.command("score")
@click.argument(
    "file", default="-", type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path)
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON line per row.")
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write a CSV file.")
@terminal.model_options
@click.option(
    "--column", "columns", multiple=True, metavar="FIELD=NAME", callback=_columns, help="Where a field is."
)
@click.option("--date-order", type=click.Choice(get_args(DateOrder)), help="How to read 3/4/2025.")
@click.option("--sheet", metavar="NAME", help="The worksheet with the reviews.")
@click.option("--format", type=click.Choice(get_args(Format)), help="Usually told from the content.")
@click.option("--delimiter", metavar="CHARACTER", callback=_delimiter, help="Usually told from the header.")
@click.option("--encoding", metavar="NAME", help="For files in neither Unicode nor Windows-1252.")
def command(
    file: Path, as_json: bool, output: Path | None, engine: Engine, sensitivity: Sensitivity, **reading: Any
) -> None:
    """Judge a file of reviews: CSV, TSV, JSON, JSON Lines, xlsx or plain text.

    Without FILE, or with -, standard input is read. Nothing is stored.
    """
    _check_arguments(file, as_json, output)
    source = sys.stdin.buffer if str(file) == "-" else file
    outcome = Outcome()
    try:
        with _progress_bar() as bar:
            task = bar.add_task("Reading", total=None)

            def advance(rows: int) -> None:
                bar.update(task, completed=rows)

            with open_table(source, ReadOptions(**reading), advance) as table:
                analyser = terminal.load_analyser(engine, sensitivity)
                bar.reset(task, description="Judging", total=table.row_count)
                results = _naming_bad_rows(outcome.tally(judge_table(table, analyser, advance)), bar)
                if output:
                    write_csv(results, table.column_names, output)
                else:
                    _print(results, as_json, bar)
    except TableError as error:
        raise click.ClickException(terminal.printable(str(error))) from error
    if not as_json:
        counts = (
            f"{outcome.verdicts[name]:,} {words.lower()}" for name, (words, _) in terminal.VERDICTS.items()
        )
        click.echo(f"{outcome.scored:,} of {table.row_count:,} rows read: {', '.join(counts)}.")
    if outcome.bad_count:
        raise click.ClickException(f"{outcome.bad_count:,} of {table.row_count:,} rows could not be read.")


def _check_arguments(file: Path, as_json: bool, output: Path | None) -> None:
    if str(file) == "-" and sys.stdin.isatty():
        raise click.UsageError("Name a file of reviews, or pipe one in.")
    if output and as_json:
        raise click.UsageError("--output writes CSV. To save JSON lines, redirect them: --json > FILE.")
    if output and output.suffix.lower() != ".csv":
        raise click.UsageError("--output writes CSV, so give a name that ends in .csv.")
    if output and output.exists() and file.exists() and output.samefile(file):
        raise click.UsageError("--output would replace the file being read. Choose another name.")


def _progress_bar() -> Progress:
    console = Console(stderr=True)
    parts = (TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    return Progress(
        *parts, console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal
    )


def _naming_bad_rows(results: Iterable[Result], bar: Progress) -> Iterator[Result]:
    for row, judgement in results:
        if row.error:
            bar.console.out(terminal.printable(f"Row {row.number}: {row.error}."), highlight=False)
        yield row, judgement


def _print(results: Iterable[Result], as_json: bool, bar: Progress) -> None:
    console = terminal.open_console()
    shares_the_terminal = sys.stdout.isatty()
    for row, judgement in results:
        if shares_the_terminal:
            bar.stop()  # From here on, the rows themselves show the progress.
        if as_json:
            sys.stdout.write(json_line((row, judgement)) + "\n")
        elif row.review and judgement:
            terminal.print_review(console, f"{row.number:>5}", row.review.text, judgement)
