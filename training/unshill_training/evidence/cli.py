"""`unshill-train evidence`."""

import json
from pathlib import Path
from typing import get_args

import click

from unshill.judging.weights import FITTED_FOLDER
from unshill.models.detector import Detector, Engine, EngineError
from unshill_training.markdown import DOCS, table, write_figures
from unshill_training.options import data_option


@click.group()
def evidence() -> None:
    """Fit and measure the signals other than the text model."""


@evidence.command()
@data_option
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default=FITTED_FOLDER,
    help="Where to write; by default, over the shipped weights.",
)
def fit(data: Path, out: Path) -> None:
    """Fit the signals' weights, thresholds and word tables."""
    from unshill_training.evidence import fit_behaviour, fit_copies, fit_words
    from unshill_training.evidence.data import Data, rewrite_rings

    sets = Data(data)
    train = sets.authorship("train")
    people, dev_people = (
        [row for row in rows if row["label"] == "human"] for rows in (train, sets.authorship("dev"))
    )
    rarity, sentiment = fit_words.fit_rarity(people), fit_words.fit_sentiment(people)
    listings = sets.listings_to_fit()
    likeness = fit_copies.fit_likeness(listings, rewrite_rings(train), rarity)
    weights = {
        "profile": fit_behaviour.fit_profile(sets),
        "behaviour": fit_behaviour.fit_behaviour(sets),
        "rating_pattern": fit_behaviour.fit_rating_pattern(sets),
        "contradiction": fit_words.fit_contradiction(dev_people, sentiment),
        "likeness": likeness,
        "copy_thresholds": fit_copies.fit_thresholds(listings, rarity, likeness),
    }
    out.mkdir(parents=True, exist_ok=True)
    for name, numbers, indent in (
        ("weights", weights, 2),
        ("rarity", rarity, None),
        ("sentiment", sentiment, None),
    ):
        (out / f"{name}.json").write_text(json.dumps(numbers, indent=indent) + "\n", encoding="utf-8")
    click.echo(f"Wrote {out}")


@evidence.command()
@data_option
@click.option("--engine", type=click.Choice(get_args(Engine)), default="auto", show_default=True)
@click.option(
    "--page",
    type=click.Path(dir_okay=False, path_type=Path),
    default=DOCS / "verdicts.md",
    help="The page whose table to rewrite, if it is there; by default, docs/verdicts.md.",
)
def report(data: Path, engine: Engine, page: Path) -> None:
    """Measure the shipped signals, print the figures and write them into the docs."""
    from unshill_training.evidence import report_listings, report_signals
    from unshill_training.evidence.bench import Bench
    from unshill_training.evidence.data import Data

    try:
        detector = Detector(engine)
    except EngineError as error:
        raise click.ClickException(str(error)) from error
    sets, bench = Data(data), Bench(detector)
    sections = (
        report_listings.real_listings,
        report_listings.yelp_accounts,
        report_listings.planted_rings,
        report_listings.other_languages,
        report_signals.profile,
        report_signals.behaviour,
        report_signals.rating_pattern,
        report_signals.patterns,
        report_signals.deceptive_wording,
    )
    results = [result for section in sections for result in section(sets, bench)]
    figures = table([f"Measure (engine: {engine})", "Result"], results)
    click.echo(figures)
    write_figures(page, figures)
