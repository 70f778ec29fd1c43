"""`unshill-train evidence`."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import get_args

import click

from unshill.core import languages as descriptors
from unshill.core.text import normalise
from unshill.judging.weights import FITTED_FOLDER
from unshill.models.detector import Detector, Engine, EngineError
from unshill_training.evidence.bench import Bench
from unshill_training.markdown import DOCS, table, write_figures
from unshill_training.options import DATA_FOLDER, FOLDER, data_option

_engine_option = click.option(
    "--engine", type=click.Choice(get_args(Engine)), default="auto", show_default=True
)
_out_option = click.option(
    "--out", type=FOLDER, default=FITTED_FOLDER, help="Where to write; by default, over the shipped numbers."
)


def _page_option(name: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(
        "--page",
        type=click.Path(dir_okay=False, path_type=Path),
        default=DOCS / name,
        help=f"The page whose tables to rewrite, if it is there; by default, docs/{name}.",
    )


@click.group()
def evidence() -> None:
    """Fit and measure the signals other than the text model."""


@evidence.command()
@data_option
@_out_option
def fit(data: Path, out: Path) -> None:
    """Fit the signals' weights, thresholds and word tables."""
    from unshill_training.evidence import fit_behaviour, fit_copies, fit_words
    from unshill_training.evidence.data import Data, rewrite_rings
    from unshill_training.evidence.simulation import written

    sets = Data(data)
    train = sets.authorship("train")
    people, dev_people = (
        [row for row in rows if row["label"] == "human"] for rows in (train, sets.authorship("dev"))
    )
    rarity, sentiment = fit_words.fit_rarity(people), fit_words.fit_sentiment(people)
    listings = sets.listings_to_fit()
    likeness = fit_copies.fit_likeness(
        listings,
        [rewrite_rings(train), [list(map(normalise, ring)) for ring in written("rings", "fit")]],
        rarity,
    )
    weights = {
        "profile": fit_behaviour.fit_profile(sets),
        "behaviour": fit_behaviour.fit_behaviour(sets),
        "rating_pattern": fit_behaviour.fit_rating_pattern(sets),
        "contradiction": fit_words.fit_contradiction(dev_people, sentiment),
        "likeness": likeness,
        "copy_thresholds": fit_copies.fit_thresholds(listings, rarity, likeness),
    }
    _write(out, "weights", weights)
    _write(_descriptor(out, "en"), "rarity", rarity, None)
    _write(_descriptor(out, "en"), "sentiment", sentiment, None)
    click.echo(f"Wrote {out} and {_descriptor(out, 'en')}")


@evidence.command()
@data_option
@_out_option
@click.option("--trials", type=click.IntRange(2), default=100, help="Planted rings in each language.")
@_page_option("languages.md")
def languages(data: Path, out: Path, trials: int, page: Path) -> None:
    """Fit the other languages' word tables, and measure their patterns and copies."""
    from unshill_training.evidence.data import Data
    from unshill_training.evidence.languages import COLUMNS, fit_rarity, measure, people_by_language

    bench, rows, people = _bench("svm"), [], people_by_language(Data(data))
    for language, own in people.items():
        _write(_descriptor(out, language.code), "rarity", fit_rarity(language, own), None)
    for language, own in people.items():
        rows.append(measure(language, own, bench, trials))
    write_figures(page, table(COLUMNS, rows))
    click.echo(table(COLUMNS, rows))


@evidence.command()
@data_option
@click.option(
    "--pages", required=True, type=DATA_FOLDER, help="Recent saved pages, in a folder for each site."
)
@_engine_option
@_out_option
def background(data: Path, pages: Path, engine: Engine, out: Path) -> None:
    """Estimate how ordinary reviews are. It depends on the text model's weights."""
    from unshill_training.evidence.data import Data
    from unshill_training.evidence.fit_background import fit_background, saved_reviews

    _write(out, "background", fit_background(Data(data), saved_reviews(pages), _bench(engine)))


@evidence.command()
@data_option
@_engine_option
@_out_option
@click.option("--trials", type=click.IntRange(1), default=600, help="Simulated listings of each kind.")
@click.option("--tune", is_flag=True, help="Only simulate, on the half that is for setting numbers.")
@_page_option("verdicts.md")
def report(data: Path, engine: Engine, out: Path, trials: int, tune: bool, page: Path) -> None:
    """Measure the shipped judging, print the figures and write them into the docs."""
    from unshill_training.evidence import report_listings, report_signals, report_simulated
    from unshill_training.evidence.data import Data
    from unshill_training.evidence.simulation import Simulation

    sets, bench = Data(data), _bench(engine)
    simulation = Simulation(sets, "fit" if tune else "report")
    outcomes = list(report_simulated.outcomes(simulation, bench, trials))
    tables = [
        table(report_simulated.COLUMNS, outcomes),
        table(
            report_simulated.RELIABILITY_COLUMNS, report_simulated.reliability(simulation, bench, 5 * trials)
        ),
    ]
    if not tune:
        sections = (
            report_listings.real_listings,
            report_listings.single_products,
            report_listings.yelp_accounts,
            report_listings.yelp_zip,
            report_listings.other_languages,
            report_signals.profile,
            report_signals.rating_pattern,
            report_signals.patterns,
            report_signals.deceptive_wording,
        )
        results = [result for section in sections for result in section(sets, bench)]
        tables.append(table([f"Real data (engine: {engine})", "Result"], results))
        write_figures(page, "\n\n".join(tables))
        # The evidence report quotes these.
        _write(out, "figures", [dict(zip(report_simulated.COLUMNS, row, strict=True)) for row in outcomes])
    click.echo("\n\n".join(tables))


def _bench(engine: Engine) -> Bench:
    try:
        return Bench(Detector(engine))
    except EngineError as error:
        raise click.ClickException(str(error)) from error


def _descriptor(out: Path, code: str) -> Path:
    return (descriptors.FOLDER if out == FITTED_FOLDER else out) / code


def _write(folder: Path, name: str, numbers: object, indent: int | None = 2) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.json").write_text(json.dumps(numbers, indent=indent) + "\n", encoding="utf-8")
