"""What `score` and `scan` share: the choice of model, and printing other people's text safely."""

import unicodedata
from collections.abc import Callable
from typing import Any, TypeVar, get_args

import click
from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from unshill.core.reviews import FLAGGED, Judgement, Verdict
from unshill.judging.analysis import Analyser
from unshill.learning.personal import PersonalDetector
from unshill.local import memory
from unshill.local.home import Home
from unshill.models.detector import Detector, Engine, EngineError, Sensitivity

Command = TypeVar("Command", bound=Callable[..., Any])

VERDICTS: dict[Verdict, tuple[str, str]] = {
    "likely_fake": ("Likely fake", "bold red"),
    "suspicious": ("Suspicious", "bold yellow"),
    "no_signs": ("No signs found", "green"),
    "not_judged": ("Not judged", "dim"),
}
_EXCERPT_CHARACTERS = 300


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


def load_analyser(engine: Engine, sensitivity: Sensitivity) -> Analyser:
    memory.collect_seldom()
    try:
        detector = PersonalDetector(Detector(engine), Home().layer)
    except EngineError as error:
        raise click.ClickException(str(error)) from error
    if detector.notice:
        click.echo(detector.notice, err=True)
    return Analyser(detector, sensitivity)


def open_console() -> Console:
    return Console(markup=False, emoji=False, highlight=False)


def printable(text: str) -> str:
    """On one line, and without the control and direction characters that could steer a terminal."""
    return "".join(c for c in " ".join(text.split()) if unicodedata.category(c) not in ("Cc", "Cf", "Cs"))


def print_review(console: Console, place: str, text: str, judgement: Judgement) -> None:
    words, style = VERDICTS[judgement.verdict]
    chance = "" if judgement.fake_probability is None else _percent(judgement.fake_probability)
    excerpt = printable(text[:_EXCERPT_CHARACTERS]) or "(no text)"
    line = Text.assemble((f"{place}  ", "dim"), (f"{words:<14} {chance:>4}", style), "  ", excerpt)
    console.print(line, no_wrap=True, overflow="ellipsis")
    if judgement.verdict in (*FLAGGED, "not_judged"):
        for reason in judgement.reasons:
            console.print(Padding.indent(Text(printable(reason.text), "dim"), len(place) + 4))


def _percent(share: float) -> str:
    return "<1%" if share < 0.01 else ">99%" if share > 0.99 else f"{share:.0%}"
