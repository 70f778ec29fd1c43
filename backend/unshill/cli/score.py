"""`unshill score`: judges a file of reviews."""

import errno
import json
import os
import shutil
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, closing, nullcontext, suppress
from itertools import islice
from pathlib import Path
from typing import Any, get_args

import click

from unshill.cli import terminal
from unshill.cli.progress import ProgressBar
from unshill.judging.rows import ReadBatches, read_in_turn
from unshill.local import memory
from unshill.models.detector import Engine, Sensitivity
from unshill.tables import ReadOptions, Table, TableError, open_table
from unshill.tables.account import counted
from unshill.tables.names import FIELDS
from unshill.tables.options import DateOrder, Format
from unshill.tables.output import ENDINGS, json_line, replacing, write_items, write_results
from unshill.tables.scoring import Result, Scoring
from unshill.tables.wording import VERDICTS

_ITEMS_SHOWN = 10
# A smaller file is done before a second process has started.
_LARGE_BYTES = 4 * 2**20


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
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help=f"Write your rows with their verdicts, as {', '.join(ENDINGS)}.",
)
@click.option("--by-item", is_flag=True, help="One line per item, the most manipulated first.")
@click.option("--one-item", is_flag=True, help="Treat the whole file as one listing.")
@terminal.report_option
@click.option("--item", metavar="ITEM", help="The one item that the report is on.")
@terminal.model_options
@click.option(
    "--column", "columns", multiple=True, metavar="FIELD=NAME", callback=_columns, help="Where a field is."
)
@click.option("--date-order", type=click.Choice(get_args(DateOrder)), help="How to read 3/4/25.")
@click.option("--rating-scale", type=click.IntRange(2, 100), metavar="BEST", help="The highest rating.")
@click.option("--sheet", metavar="NAME", help="The worksheet with the reviews.")
@click.option("--format", type=click.Choice(get_args(Format)), help="Usually told from the content.")
@click.option("--delimiter", metavar="CHARACTER", callback=_delimiter, help="Usually told from the header.")
@click.option("--encoding", metavar="NAME", help="Usually told from the content.")
def command(
    file: Path,
    as_json: bool,
    output: Path | None,
    by_item: bool,
    report: Path | None,
    item: str | None,
    engine: Engine,
    sensitivity: Sensitivity,
    **reading: Any,
) -> None:
    """Judge a file of reviews: CSV, TSV, JSON, JSON Lines, a workbook or plain text.

    Without FILE, or with -, standard input is read. Nothing is stored.
    """
    _check_arguments(file, as_json, output, report, item)
    memory.collect_seldom()
    source = sys.stdin.buffer if str(file) == "-" else file
    try:
        with (
            closing(ProgressBar()) as bar,
            _reader(file, engine) as read,
            open_table(source, ReadOptions(**reading), bar.step("Reading")) as table,
            closing(Scoring(table)) as scoring,
        ):
            _check_table(
                table, output, report, needs_items=(by_item or bool(item)) and not reading["one_item"]
            )
            for sentence in (table.account.describe_form(), *table.account.describe_columns()):
                bar.say(sentence)
            analyser = terminal.load_analyser(engine, sensitivity)
            steps = (bar.step(name, table.row_count) for name in ("Comparing", "Judging"))
            results = _naming_bad_rows(scoring.results(analyser, *steps, read=read), bar)
            if by_item:
                deque(results, 0)
                bar.close()
                _give_items(scoring, output, as_json)
            elif output:
                with replacing(output) as written:
                    ending = output.suffix.lower()
                    write_results(results, table.column_names, written, ending, table.account, table.file)
            else:
                _print_rows(results, as_json, bar)
            bar.close()
            _conclude(scoring, as_json=as_json, by_item=by_item)
            if report:
                _write_report(scoring, report, item, file.name if source is file else "standard input")
    except TableError as error:
        raise click.ClickException(terminal.printable(str(error))) from error
    except OSError as error:
        if error.errno == errno.EPIPE:
            raise  # click ends quietly
        raise click.ClickException(f"The results cannot be kept or written: {error.strerror}.") from error
    if bad := scoring.outcome.bad_count:
        raise click.ClickException(f"{bad:,} of {table.row_count:,} rows could not be read.")


def _check_arguments(
    file: Path, as_json: bool, output: Path | None, report: Path | None, item: str | None
) -> None:
    if str(file) == "-" and sys.stdin.isatty():
        raise click.UsageError("Name a file of reviews, or pipe one in.")
    if output and as_json:
        raise click.UsageError("--json prints. To save JSON lines, use -o FILE.jsonl without it.")
    if output and output.suffix.lower() not in ENDINGS:
        raise click.UsageError(f"Give --output a name that ends in one of {', '.join(ENDINGS)}.")
    if item and not report:
        raise click.UsageError("--item chooses what --report is on, so give both.")
    terminal.check_report_name(report)


def _reader(file: Path, engine: Engine) -> AbstractContextManager[ReadBatches]:
    if (
        engine == "svm"
        and (os.cpu_count() or 1) > 1
        and file.is_file()
        and file.stat().st_size > _LARGE_BYTES
    ):
        from unshill.cli.second_core import SecondCore

        with suppress(OSError, NotImplementedError):  # some sandboxes allow no second process
            return SecondCore()
    return nullcontext(read_in_turn)


def _check_table(table: Table, output: Path | None, report: Path | None, *, needs_items: bool) -> None:
    terminal.refuse_to_replace(output, "--output", [table.file])
    terminal.refuse_to_replace(report, "--report", [table.file])
    if needs_items and "item" not in table.account.columns:
        raise TableError(
            "No column names a product or business. Name one with --column item=NAME, or use --one-item."
        )


def _naming_bad_rows(results: Iterable[Result], bar: ProgressBar) -> Iterator[Result]:
    for result in results:
        if result.row.error:
            bar.say(f"Row {result.row.number}: {result.row.error}.")
        yield result


def _print_rows(results: Iterable[Result], as_json: bool, bar: ProgressBar) -> None:
    shares_the_terminal, width = sys.stdout.isatty(), shutil.get_terminal_size().columns
    for result in results:
        if shares_the_terminal:
            bar.close()  # From here on, the rows themselves show the progress.
        row, judgement = result
        if as_json:
            sys.stdout.write(json_line(result) + "\n")
        elif row.review and judgement:
            click.echo(terminal.review_lines(f"{row.number:>5}", row.review.text, judgement, width))


def _give_items(scoring: Scoring, output: Path | None, as_json: bool) -> None:
    if output:
        with replacing(output) as file:
            write_items(scoring.ranking(), file, output.suffix.lower(), scoring.table.account)
    elif as_json:
        sys.stdout.writelines(json.dumps(item) + "\n" for item in scoring.ranking())
    else:
        _print_ranking(scoring.ranking())


def _print_ranking(items: Iterable[dict[str, Any]]) -> None:
    click.secho("Grade  Flagged      Direction  Item", bold=True)
    for item in items:
        flagged = item["likely_fake"] + item["suspicious"]
        name = f"{item['item_name'][:50]} ({item['item']})" if "item_name" in item else item["item"]
        counts = f"{flagged:,} of {item['seen']:,}"
        grade, direction = item["grade"] or "-", item["direction"] or "-"
        click.echo(f"{grade:<6} {counts:<12} {direction:<10} {terminal.printable(name)}")
        if flagged:
            click.secho(" " * 7 + terminal.printable(item["finding"]["text"]), dim=True)


def _conclude(scoring: Scoring, *, as_json: bool, by_item: bool) -> None:
    for remark in scoring.table.account.remarks():
        terminal.warn(remark)
    if scoring.loose_count > 1 or (scoring.loose_count and by_item):
        advice = "" if scoring.item_count else " If all are of one listing, add --one-item."
        terminal.warn(
            f"Compared only for copies, for lack of an item: {counted(scoring.loose_count, 'row')}.{advice}"
        )
    if as_json:
        return
    if scoring.item_count == 1 and not by_item:
        terminal.print_summary(next(scoring.ranking()))
    elif scoring.item_count and not by_item:
        click.echo()
        _print_ranking(islice(scoring.ranking(), _ITEMS_SHOWN))
        if scoring.item_count > _ITEMS_SHOWN:
            click.echo(f"--by-item lists all {scoring.item_count:,} items.")
    outcome = scoring.outcome
    counts = ", ".join(
        f"{outcome.verdicts[verdict]:,} {words.lower()}" for verdict, words in VERDICTS.items()
    )
    labelled = f" Labelled AI-written: {outcome.ai_written:,}." if outcome.ai_written else ""
    click.echo(f"\n{outcome.scored:,} of {scoring.table.row_count:,} rows read: {counts}.{labelled}")


def _write_report(scoring: Scoring, destination: Path, item: str | None, source: str) -> None:
    from unshill.tables.report import report_on_table  # Slow to import.

    rank = None
    if item:
        names = (
            {line["item"].casefold(), line.get("item_name", "").casefold()} for line in scoring.ranking()
        )
        rank = next((number for number, known in enumerate(names) if item.casefold() in known), None)
        if rank is None:
            raise TableError(f"There is no item {item!r}. --by-item lists them.")
    with replacing(destination) as file:
        file.write(report_on_table(scoring, source, rank).encode(errors="replace"))
