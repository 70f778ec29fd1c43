"""Measures what a personal layer gains from labels, and what wrong corrections cost."""

import dataclasses
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import get_args

import click
import numpy as np

from unshill.core.arrays import Floats
from unshill.learning.examples import Example, Label
from unshill.learning.features import marks
from unshill.learning.fit import learn
from unshill.learning.layer import LearningError
from unshill.learning.protected_people import ProtectedPeople, family
from unshill.models.detector import Detector, Engine, EngineError
from unshill_training import markdown
from unshill_training.options import data_option
from unshill_training.text_model.corpus import HELD_OUT_SOURCES, Row, fingerprint, load_corpus

_MACHINE_SOURCE = "supplements-llama3"
_LABEL_COUNTS = (50, 200, 1000)
_AI_SHARE = 0.3
_WRONG = 20
_SEEDS = 5
_PEOPLE_TO_LEARN_FROM, _PEOPLE_TO_REPORT = 1000, 1000
_OTHER_AI_TO_REPORT = 200


@dataclass(frozen=True)
class Texts:
    machines: list[str]
    people: list[str]
    # The rest are only ever reported on.
    test_machines: list[str]
    test_other_machines: list[str]
    test_people: list[str]

    @property
    def tests(self) -> tuple[list[str], ...]:
        return self.test_machines, self.test_other_machines, self.test_people


def choose_texts(held_out: list[Row], dev: list[Row]) -> Texts:
    """The layer's settings were chosen on half 0 of the held-out rows."""

    def half(rows: list[Row], which: int) -> list[str]:
        by_hash = sorted((fingerprint(row.text), row.text) for row in rows)
        return [text for key, text in by_hash if int(key, 16) // 64 % 2 == which]

    machines = [row for row in held_out if row.source == _MACHINE_SOURCE]
    people = [row for row in held_out if row.human]
    others = [row for row in dev if not row.human and row.source not in HELD_OUT_SOURCES]
    return Texts(
        half(machines, 0),
        half(people, 0)[:_PEOPLE_TO_LEARN_FROM],
        half(machines, 1),
        half(others, 1)[:_OTHER_AI_TO_REPORT],
        half(people, 1)[:_PEOPLE_TO_REPORT],
    )


class Experiment:
    def __init__(self, texts: Texts, engine: Engine) -> None:
        self._engine: Engine = engine
        self._shipped, self._guard = Detector(engine), ProtectedPeople.load()
        groups = dataclasses.astuple(texts)
        distinct = list({text: None for group in groups for text in group})
        scores = zip(distinct, self._shipped.score(distinct), strict=True)
        self._log_odds = {text: score.log_odds for text, score in scores if score.log_odds is not None}
        self._texts = Texts(*([text for text in group if text in self._log_odds] for group in groups))
        self._before = [np.array([self._log_odds[text] for text in test]) for test in self._texts.tests]
        self._marks = [marks(self._shipped.svm.vocabulary, test) for test in self._texts.tests]

    def table(self) -> str:
        machines, others, people = (f"{len(test):,}" for test in self._texts.tests)
        header = [
            f"Learned from (engine: {self._engine})",
            "Took effect",
            f"New source caught, of {machines}",
            f"Other AI text caught, of {others}",
            f"People flagged, of {people}",
            "The same, at keen",
        ]
        return markdown.table(header, self._rows())

    def _rows(self) -> Iterator[list[str]]:
        yield ["Nothing: the shipped model", "", *(f"{share:.1%}" for share in self._shares(self._before))]
        for count in _LABEL_COUNTS:
            yield self._row(f"{count:,} labels", partial(self._labels, count, False))
            yield self._row(f"{count:,} labels and self-training", partial(self._labels, count, True))
        yield self._row(f'{_WRONG} flagged AI texts wrongly labelled "human"', self._wrongly_cleared)
        yield self._row(f'{_WRONG} people wrongly labelled "ai"', partial(self._wrongly_accused, False))
        yield self._row("The same, of the most AI-like people", partial(self._wrongly_accused, True))

    def _row(self, name: str, draw: Callable[[random.Random], list[Example]]) -> list[str]:
        """A layer that is refused leaves the shipped model in place, as it does for users."""
        shares, accepted = [], 0
        for seed in range(_SEEDS):
            examples, after = draw(random.Random(seed)), self._before
            layer, report = learn(examples, self._log_odds, self._shipped, family(self._engine), self._guard)
            if report.outcome == "accepted":
                accepted += 1
                after = list(map(layer.adjusted, self._before, self._marks))
            shares.append(self._shares(after))
        cells = (
            f"{runs.mean():.1%} ({runs.min() * 100:.1f} to {runs.max() * 100:.1f})"
            for runs in np.array(shares).T
        )
        return [name, f"{accepted} of {_SEEDS}", *cells]

    def _shares(self, log_odds: list[Floats]) -> list[float]:
        standard = [float((test >= self._shipped.threshold()).mean()) for test in log_odds]
        return [*standard, float((log_odds[-1] >= self._shipped.threshold("keen")).mean())]

    def _labels(self, count: int, self_training: bool, chance: random.Random) -> list[Example]:
        from_machines = round(count * _AI_SHARE)
        labelled = _draw(chance, self._texts.machines, from_machines, "ai")
        labelled += _draw(chance, self._texts.people, count - from_machines, "human")
        return self._with_history(labelled) if self_training else labelled

    def _wrongly_cleared(self, chance: random.Random) -> list[Example]:
        flagged = [text for text in self._texts.machines if self._log_odds[text] >= self._shipped.threshold()]
        return self._with_history(_draw(chance, flagged, _WRONG, "human"))

    def _wrongly_accused(self, hardest: bool, chance: random.Random) -> list[Example]:
        people = sorted(self._texts.people, key=lambda text: -self._log_odds[text])
        return self._with_history(_draw(chance, people[: 2 * _WRONG] if hardest else people, _WRONG, "ai"))

    def _with_history(self, labelled: list[Example]) -> list[Example]:
        taken = {example.text for example in labelled}
        return labelled + [
            Example(text) for text in self._texts.machines + self._texts.people if text not in taken
        ]


def _draw(chance: random.Random, texts: list[str], count: int, label: Label) -> list[Example]:
    if len(texts) < count:
        raise click.ClickException(f"The experiment needs {count} {label} texts, and has {len(texts)}.")
    return [Example(text, label) for text in chance.sample(texts, count)]


@click.command("learning")
@data_option
@click.option("--engine", type=click.Choice(get_args(Engine)), default="auto", show_default=True)
def command(data: Path, engine: Engine) -> None:
    """Measure the personal layer, and write the table into docs/learning.md."""
    corpus = load_corpus(data)
    try:
        table = Experiment(choose_texts(corpus.held_out, corpus.dev), engine).table()
    except (EngineError, LearningError) as error:
        raise click.ClickException(str(error)) from error
    click.echo(table)
    markdown.write_figures(markdown.DOCS / "learning.md", table)
