"""`unshill-train compare` and `unshill-train ask`"""

import dataclasses
import json
import sys
from pathlib import Path
from typing import Any

import click

from unshill.cli import score as score_command
from unshill.tables import ReadOptions
from unshill_training.markdown import DOCS, table, write_figures
from unshill_training.options import DATA_FOLDER, FOLDER, work_option
from unshill_training.papers import trained_models
from unshill_training.papers.preprocess import STEPS

_READING = [field.name for field in dataclasses.fields(ReadOptions)]


def _steps(ctx: click.Context, option: click.Parameter, listed: str | None) -> tuple[str, ...] | None:
    if listed is None:
        return None
    named = {step.strip() for step in listed.split(",")} - {"none"}
    if not named <= set(STEPS):
        raise click.BadParameter(f"Use none, or some of {','.join(STEPS)}.")
    return tuple(step for step in STEPS if step in named)


@click.command()
@click.option("--data", type=DATA_FOLDER, help="The folder of data sets. Your own file needs none.")
@click.option(
    "--on",
    "sets",
    multiple=True,
    metavar="SET",
    help="A data set's name, your labelled file, or a YelpZip folder.  [default: salminen, ott, yelp-filter]",
)
@click.option(
    "--model",
    "models",
    multiple=True,
    metavar="NAME",
    help="A model, a paper, or all.  [default: all that need no transformer]",
)
@click.option("--study", "studies", multiple=True, metavar="NAME", help="sweep, preprocessing or few-labels.")
@click.option(
    "--preprocess", "steps", callback=_steps, help=f"Instead of the paper's: none, or {','.join(STEPS)}."
)
@click.option("--full", is_flag=True, help="Give the transformers every row, fold and epoch.")
@click.option("--afresh", is_flag=True, help="Train again even if the same run is kept.")
@click.option("--label-column", metavar="NAME", help="Where your file's labels are.")
@click.option("--report", type=click.Path(dir_okay=False, path_type=Path), default="comparison.html")
@click.option("--json", "as_json", is_flag=True, help="Print the results as a JSON list.")
@click.option("--write", is_flag=True, help="Run everything, and rewrite papers.json and papers.md.")
@click.option("--docs", type=FOLDER, default=DOCS, show_default="the checkout's")
@work_option
def compare(
    afresh: bool,
    report: Path,
    as_json: bool,
    write: bool,
    docs: Path,
    work: Path,
    **chosen: Any,
) -> None:
    """Train and score the papers' systems on the same data. Finished runs are kept and reused."""
    if write and (chosen["sets"] or chosen["models"] or chosen["studies"] or chosen["steps"] is not None):
        raise click.UsageError("--write runs the whole comparison: leave out the options that choose a part.")
    if report.suffix.lower() not in (".html", ".htm") or not report.parent.is_dir():
        raise click.BadParameter("Name an .html file in a folder that exists.", param_hint="--report")
    from unshill_training.papers import comparison, tables
    from unshill_training.papers.report import render

    reading = ReadOptions(**{name: chosen.pop(name) for name in _READING})
    request = comparison.Request(work=work / trained_models.FOLDER, reading=reading, **chosen)
    trials = comparison.published(request) if write else comparison.requested(request)
    results = comparison.run(request, trials, afresh)
    click.echo(json.dumps(results) if as_json else tables.as_markdown(results))
    report.write_text(render(trials, results), encoding="utf-8")
    click.echo(f"Wrote {report}", err=True)
    if write:
        lines = ",\n".join(map(json.dumps, results))
        (docs / "papers.json").write_text(f"[\n{lines}\n]\n", encoding="utf-8")
        write_figures(docs / "papers.md", tables.in_brief(results))


compare.params += [option for option in score_command.command.params if option.name in _READING]


@click.command()
@click.argument("text")
@click.option("--on", "trained_on", metavar="SET", help="Only the models that were trained on this.")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
@work_option
def ask(text: str, trained_on: str | None, as_json: bool, work: Path) -> None:
    """Show what the models that `compare` trained say of TEXT. With -, it is read from standard input."""
    text = sys.stdin.buffer.read().decode(errors="replace") if text == "-" else text
    opinions = list(trained_models.opinions(work / trained_models.FOLDER, text, trained_on))
    if as_json:
        click.echo(json.dumps(opinions))
    elif not opinions:
        raise click.ClickException("No such model is trained yet. Run `unshill-train compare` first.")
    else:
        rows = [
            (o["model"], o["data"], f"{o['accuracy']:.1%}", o.get("error") or _says(o["score"]))
            for o in opinions
        ]
        click.echo(table(["Model", "Trained on", "Accuracy there", "Says"], rows))


def _says(score: float) -> str:
    return f"{'fake' if score > 0 else 'real'} ({score:+.2f})"
