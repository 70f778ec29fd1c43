"""`unshill scan`: judges the reviews in saved pages."""

import io
import json
import shutil
from pathlib import Path
from typing import BinaryIO

import click

from unshill.cli import terminal
from unshill.judging.saved_page import merge, read_saved, remarks
from unshill.models.detector import Engine, Sensitivity
from unshill.tables import TableError
from unshill.tables.cases import Case, case_of_listing
from unshill.tables.output import replacing
from unshill_scraper import PAGE_BYTES, Page, UnsupportedPage


@click.command("scan")
@click.argument(
    "pages", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, allow_dash=True)
)
@click.option("--url", help="The pages' address, where the files do not name it.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each listing.")
@terminal.report_option
@terminal.model_options
def command(
    pages: tuple[str, ...],
    url: str | None,
    as_json: bool,
    report: Path | None,
    engine: Engine,
    sensitivity: Sensitivity,
) -> None:
    """Judge the reviews in saved pages. Pages of one listing are merged. Nothing is stored."""
    terminal.check_report_name(report)
    read = [_read(name, url, report, f"{name}: " if len(pages) > 1 else "") for name in pages]
    cases: list[Case] = []
    if merged := merge(filter(None, read)):
        analyser = terminal.load_analyser(engine, sensitivity)
    for page in merged:
        reviews = page.distinct_reviews
        judgements, summary = analyser.judge_listing(reviews, page.listing)
        case = case_of_listing(page.listing, zip(reviews, judgements, strict=True), summary)
        if as_json:
            shown = {"listing": case.listing, "reviews": case.reviews, "summary": case.summary}
            click.echo(json.dumps(shown | {"status": page.status}))
        elif reviews:
            _print(case, is_first=not cases)
        cases += [case] if reviews else []
    if report:
        _write_report(cases, report)
    # Such a page may have reviews that we cannot see, so its result must not pass for success.
    if any(page is None or page.status in ("wall", "unreadable") for page in read):
        raise SystemExit(1)


def _read(name: str, url: str | None, report: Path | None, prefix: str) -> Page | None:
    try:
        file: BinaryIO
        with click.open_file(name, "rb") as file:  # type: ignore[assignment]
            content = io.BytesIO(file.read(PAGE_BYTES + 1))
        terminal.refuse_to_replace(report, "--report", [content])
        content.seek(0)
        page = read_saved(content, url)
    except (UnsupportedPage, OSError) as error:
        terminal.warn(f"Error: {prefix}{error}")
        return None
    for remark in remarks(page):
        terminal.warn(prefix + remark)
    return page


def _print(case: Case, *, is_first: bool) -> None:
    click.secho(("" if is_first else "\n") + terminal.printable(case.name), bold=True)
    if case.listing and case.listing["average"] and case.listing["rating_count"]:
        click.echo(f"{case.listing['average']:g} out of 5, from {case.listing['rating_count']:,} ratings")
    click.echo()
    width = shutil.get_terminal_size().columns
    for review in case.reviews:
        stars = f"{review['rating']:.2g}/5" if review["rating"] else ""
        click.echo(
            terminal.review_lines(f"{review['date'] or '':<10} {stars:<3}", review["text"], review, width)
        )
    if case.summary:
        terminal.print_summary(case.summary)


def _write_report(cases: list[Case], destination: Path) -> None:
    from unshill.tables.report import report_on_cases  # Slow to import.

    if not cases:
        raise click.ClickException("There are no reviews to report on.")
    try:
        with replacing(destination) as file:
            file.write(report_on_cases(cases).encode(errors="replace"))
    except TableError as error:
        raise click.ClickException(str(error)) from error
