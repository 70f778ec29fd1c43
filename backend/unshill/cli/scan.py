"""`unshill scan`: judges the reviews in a saved Amazon or Yelp page."""

import dataclasses
import json
from typing import BinaryIO

import click
from rich.console import Console

from unshill.cli import terminal
from unshill.judging.saved_page import PROBLEMS, judge_page
from unshill.judging.summary import Summary
from unshill.models.detector import Engine, Sensitivity
from unshill_scraper import Listing, UnsupportedPage, read_page


@click.command("scan")
@click.argument("page", type=click.File("rb"))
@click.option("--url", help="The page's address, where the file does not name it.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@terminal.model_options
def command(page: BinaryIO, url: str | None, as_json: bool, engine: Engine, sensitivity: Sensitivity) -> None:
    """Judge the reviews in a saved Amazon or Yelp page. Nothing is stored."""
    try:
        found = read_page(page.read(), url)
    except UnsupportedPage as error:
        raise click.ClickException(str(error)) from error
    listing = found.listing
    reviews, judgements, summary = judge_page(found, terminal.load_analyser(engine, sensitivity))
    if as_json:
        report = {
            "listing": listing and dataclasses.asdict(listing),
            "reviews": [
                review.model_dump(mode="json", exclude={"item"}) | judgement.as_dict()
                for review, judgement in zip(reviews, judgements, strict=True)
            ],
            "summary": summary.as_dict(),
            "status": found.status,
        }
        click.echo(json.dumps(report))
    elif reviews:
        console = terminal.open_console()
        _print_listing(console, listing)
        for review, judgement in zip(reviews, judgements, strict=True):
            stars = f"{review.rating:g}/5" if review.rating else ""
            terminal.print_review(console, f"{review.date or ''!s:<10} {stars:<3}", review.text, judgement)
        _print_summary(console, summary)
    # Such a page may have reviews that we cannot see, so an empty result must not pass for success.
    if found.status in ("wall", "unreadable"):
        raise click.ClickException(PROBLEMS[found.status])
    if found.status != "ok":
        click.echo(PROBLEMS[found.status], err=True)
    elif unread := found.reviews.count(None):
        click.echo(f"{unread} of the {len(found.reviews)} reviews could not be read.", err=True)


def _print_listing(console: Console, listing: Listing | None) -> None:
    if listing:
        console.print(terminal.printable(listing.name or listing.id), style="bold")
        if listing.average and listing.rating_count:
            console.print(f"{listing.average:g} out of 5, from {listing.rating_count:,} ratings")
        console.print()


def _print_summary(console: Console, summary: Summary) -> None:
    console.print()
    grade = (
        f"Grade {summary.grade}"
        if summary.grade
        else f"No grade: it takes {summary.reviews_for_grade} judged reviews"
    )
    console.print(grade, style="bold")
    if summary.fake_ratio is not None and summary.interval:
        low, high = summary.interval
        console.print(
            f"{summary.likely_fake} likely fake and {summary.suspicious} suspicious"
            f" of {summary.judged} judged: {summary.fake_ratio:.0%} (95% interval {low:.0%} to {high:.0%})"
        )
    if summary.average_adjusted is not None and summary.fake_ratio:
        console.print(
            f"Average here: {summary.average_seen}, or {summary.average_adjusted} without flagged reviews"
        )
    for reason in summary.main_reasons:
        console.print(f"{reason.text}: {reason.count}")
    for context in summary.context:
        console.print(terminal.printable(context.text))
