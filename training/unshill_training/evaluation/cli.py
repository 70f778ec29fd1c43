"""`unshill-train evaluate` and `evaluate-languages`"""

import json
from pathlib import Path

import click

from unshill.models import other_languages
from unshill.models.detector import WEIGHTS
from unshill_training.markdown import DOCS, write_figures
from unshill_training.options import DATA_FOLDER, FOLDER, data_option, work_option

_weights_option = click.option(
    "--weights", type=DATA_FOLDER, default=WEIGHTS, show_default="the shipped ones"
)


@click.command()
@data_option
@_weights_option
@click.option(
    "--rival", default="openai-community/roberta-base-openai-detector", help="A detector to compare."
)
@click.option("--rival-sample", default=100, help="Rows of each group for it, as it is slow.")
@click.option("--write", is_flag=True, help="Also rewrite the figures beside the weights and in the docs.")
@click.option("--docs", type=FOLDER, default=DOCS, show_default="the checkout's")
@work_option
def evaluate(
    data: Path,
    weights: Path,
    rival: str,
    rival_sample: int,
    write: bool,
    docs: Path,
    work: Path,
) -> None:
    """Measure the English text models on the test splits, with 95% intervals."""
    from unshill_training.evaluation import reliability, report
    from unshill_training.evaluation.bench import Bench

    bench = Bench(data, weights, work)
    comparisons = _sections(
        "###",
        {
            "Engines": report.side_by_side(bench.engines()),
            "Other detectors": report.side_by_side(bench.rivals(rival, rival_sample)),
        },
    )
    breakdowns = _sections("##", report.breakdowns(bench))
    click.echo(f"{comparisons}\n\n{breakdowns}")
    if write:
        figures = json.dumps(report.shipped_figures(bench))
        (weights / "figures.json").write_text(figures + "\n", encoding="utf-8")
        write_figures(weights / "card.md", comparisons)
        write_figures(docs / "evaluation.md", breakdowns)
        (docs / "images").mkdir(parents=True, exist_ok=True)
        reliability.draw(bench, docs / "images" / "reliability.png")


@click.command("evaluate-languages")
@data_option
@_weights_option
@click.option("--pages", type=DATA_FOLDER, help="Saved pages, to count how many of their texts are read.")
@click.option("--write", is_flag=True, help="Also rewrite the figures in their card.")
@work_option
def evaluate_languages(data: Path, weights: Path, pages: Path | None, write: bool, work: Path) -> None:
    """Measure the other languages' text models on their test rows, with 95% intervals."""
    from unshill_training.evaluation import languages

    figures = _sections("###", languages.tables(data, weights, pages, work))
    click.echo(figures)
    if write:
        write_figures(weights / other_languages.FOLDER / "card.md", figures)


def _sections(heading: str, tables: dict[str, str]) -> str:
    return "\n\n".join(f"{heading} {title}\n\n{body}" for title, body in tables.items())
