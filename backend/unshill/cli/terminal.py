"""What `score` and `scan` share: the choice of model, and printing other people's text safely."""

import hashlib
import os
import unicodedata
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, TypeVar, get_args

import click

from unshill.core.reviews import FLAGGED, Verdict
from unshill.judging.analysis import Analyser
from unshill.learning.personal import PersonalDetector
from unshill.local import memory
from unshill.local.home import Home
from unshill.models.detector import Detector, Engine, EngineError, Sensitivity
from unshill.tables.wording import VERDICTS, chance, summary_sentences

if TYPE_CHECKING:
    from rich.console import Console

Command = TypeVar("Command", bound=Callable[..., Any])

_COLOURS = {"likely_fake": "red", "suspicious": "yellow", "no_signs": "green", "not_judged": None}
_LEANINGS = {"against": "Against: ", "for": "For: ", "neutral": ""}


def model_options(command: Command) -> Command:
    engine = click.option(
        "--engine", type=click.Choice(get_args(Engine)), default="auto", show_default=True, help="Text model."
    )
    sensitivity = click.option(
        "--sensitivity",
        type=click.Choice(get_args(Sensitivity)),
        default="standard",
        show_default=True,
        help="How readily text is called AI-written.",
    )
    return engine(sensitivity(command))


def load_analyser(engine: Engine, sensitivity: Sensitivity, *, quietly: bool = False) -> Analyser:
    memory.collect_seldom()
    try:
        detector = PersonalDetector(Detector(engine), Home().layer)
    except EngineError as error:
        raise click.ClickException(str(error)) from error
    if detector.notice and not quietly:
        click.echo(detector.notice, err=True)
    return Analyser(detector, sensitivity)


def open_console() -> "Console":
    from rich.console import Console  # Slow to import.

    return Console(markup=False, emoji=False, highlight=False)


def report_option(command: Command) -> Command:
    path = click.Path(dir_okay=False, path_type=Path)
    return click.option("--report", type=path, metavar="FILE.html", help="Write an evidence report.")(command)


def refuse_to_replace(destination: Path | None, option: str, sources: Iterable[BinaryIO]) -> None:
    """By content, since a file may also arrive through a link, a redirect or a pipe."""
    for source in sources:
        if (
            destination
            and destination.is_file()
            and destination.stat().st_size == source.seek(0, os.SEEK_END)
        ):
            source.seek(0)
            with destination.open("rb") as existing:
                if _digest(existing) == _digest(source):
                    raise click.UsageError(
                        f"{option} would replace the file being read. Choose another name."
                    )


def _digest(file: Any) -> bytes:
    return hashlib.file_digest(file, "sha256").digest()


def check_report_name(report: Path | None) -> None:
    if report and report.suffix.lower() not in (".html", ".htm"):
        raise click.UsageError("--report writes HTML, so give a name that ends in .html.")


def printable(text: str) -> str:
    """On one line, and without the control and direction characters that could steer a terminal."""
    line = " ".join(text.split())
    if line.isprintable():
        return line
    return "".join(c for c in line if unicodedata.category(c) not in ("Cc", "Cf", "Cs"))


def warn(text: str) -> None:
    click.echo(printable(text), err=True)


def review_lines(place: str, text: str, judgement: dict[str, Any], width: int) -> str:
    verdict, probability = judgement["verdict"], judgement["fake_probability"]
    risk = "" if probability is None or verdict == "not_judged" else chance(probability)
    label = "[AI-written] " if judgement["ai_written"] else ""
    room = max(width - len(place) - 23, 20)
    if text and unicodedata.east_asian_width(text[0]) == "W":
        room //= 2  # such characters take two columns
    excerpt = label + (printable(text[: 2 * room]) or "(no text)")
    lines = [
        f"{place}  {_styled(f'{VERDICTS[verdict]:<14} {risk:>4}', verdict)}  "
        + (excerpt if len(excerpt) <= room else f"{excerpt[: room - 3]}...")
    ]
    if verdict != "no_signs":
        indent = " " * (len(place) + 4)
        lines += [
            click.style(f"{indent}{_LEANINGS[reason['leaning']]}{printable(reason['text'])}", dim=True)
            for reason in judgement["reasons"]
            # Why it was flagged, or why it was not judged.
            if (reason["leaning"] == "neutral") == (verdict == "not_judged")
        ]
    return "\n".join(lines)


def _styled(text: str, verdict: Verdict) -> str:
    return click.style(text, _COLOURS[verdict], bold=verdict in FLAGGED)


def print_summary(summary: dict[str, Any]) -> None:
    click.secho(f"\n{printable(summary['finding']['text'])}", bold=True)
    for sentence in summary_sentences(summary):
        click.echo(printable(sentence))
