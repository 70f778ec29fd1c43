"""`unshill-train evidence`."""

import json
from pathlib import Path
from typing import get_args

import click

from unshill.models.detector import Detector, Engine, EngineError
from unshill.signals.weights import FITTED_FOLDER

_PAGE = Path(__file__).parents[3] / "docs" / "verdicts.md"
_START, _END = "<!-- figures -->", "<!-- /figures -->"

_data_option = click.option(
    "--data",
    "folder",
    required=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder of data sets.",
)


@click.group()
def evidence() -> None:
    """Fit and measure the signals other than the text model."""


@evidence.command()
@_data_option
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default=FITTED_FOLDER,
    help="Where to write; by default, over the shipped weights.",
)
def fit(folder: Path, out: Path) -> None:
    """Fit the signals' weights, thresholds and word tables."""
    from unshill_training.evidence import fit_behaviour, fit_copies, fit_words
    from unshill_training.evidence.data import Data, rewrite_rings

    data = Data(folder)
    train = data.authorship("train")
    people, dev_people = (
        [row for row in rows if row["label"] == "human"] for rows in (train, data.authorship("dev"))
    )
    rarity, sentiment = fit_words.fit_rarity(people), fit_words.fit_sentiment(people)
    listings = data.listings_to_fit()
    likeness = fit_copies.fit_likeness(listings, rewrite_rings(train), rarity)
    weights = {
        "profile": fit_behaviour.fit_profile(data),
        "behaviour": fit_behaviour.fit_behaviour(data),
        "rating_pattern": fit_behaviour.fit_rating_pattern(data),
        "contradiction": fit_words.fit_contradiction(dev_people, sentiment),
        "likeness": likeness,
        "copy_thresholds": fit_copies.fit_thresholds(listings, rarity, likeness),
    }
    out.mkdir(parents=True, exist_ok=True)
    for name, table, indent in (
        ("weights", weights, 2),
        ("rarity", rarity, None),
        ("sentiment", sentiment, None),
    ):
        (out / f"{name}.json").write_text(json.dumps(table, indent=indent) + "\n", encoding="utf-8")
    click.echo(f"Wrote {out}")


@evidence.command()
@_data_option
@click.option("--engine", type=click.Choice(get_args(Engine)), default="auto", show_default=True)
@click.option(
    "--page",
    type=click.Path(dir_okay=False, path_type=Path),
    default=_PAGE,
    help="The page whose table to rewrite, if it is there; by default, docs/verdicts.md.",
)
def report(folder: Path, engine: Engine, page: Path) -> None:
    """Measure the shipped signals, print the figures and write them into the docs."""
    from unshill_training.evidence import report_listings, report_signals
    from unshill_training.evidence.bench import Bench
    from unshill_training.evidence.data import Data

    try:
        detector = Detector(engine)
    except EngineError as error:
        raise click.ClickException(str(error)) from error
    data, bench = Data(folder), Bench(detector)
    lines = [f"| Measure (engine: {engine}) | Result |", "|---|---|"]
    click.echo("\n".join(lines))
    for section in (
        report_listings.real_listings,
        report_listings.yelp_accounts,
        report_listings.planted_rings,
        report_listings.other_languages,
        report_signals.profile,
        report_signals.behaviour,
        report_signals.rating_pattern,
        report_signals.patterns,
        report_signals.deceptive_wording,
    ):
        for measure, result in section(data, bench):
            lines.append(f"| {measure} | {result} |")
            click.echo(lines[-1])
    if page.is_file():
        before, _, rest = page.read_text(encoding="utf-8").partition(_START)
        _, found, after = rest.partition(_END)
        if not found:
            raise click.ClickException(f"{page} lacks the markers {_START} and {_END}.")
        page.write_text("\n".join([before + _START, *lines, _END + after]), encoding="utf-8")
