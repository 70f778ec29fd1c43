"""Chooses the rows that one round of fine-tuning sees. On a CPU this matters more than any setting."""

import random
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit

from unshill.core.arrays import Floats
from unshill_training.text_model.corpus import Row
from unshill_training.text_model.excerpts import excerpts
from unshill_training.text_model.linear import margins_of_strangers

_LENGTH_BANDS = (22, 30, 45, 70, 110, 200)
_KIND_SHARES = {"fresh": 0.52, "disguised": 0.14, "rewrite": 0.12, "gpt2": 0.22}
_MOST_REPEATS = 2
_SLOPPY_SHARE = 0.15
_HOTEL = re.compile(r"\b(hotel|front desk|our stay|resort)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Round:
    rows: int
    learning_rate: float
    people_per_machine: float
    emphasis: Mapping[str, float]  # multiplies a source's chances; 0 leaves it out
    with_excerpts: bool = False


def _stratum(row: Row) -> tuple[str, int]:
    domain = "hotel" if row.domain == "local" and _HOTEL.search(row.text) else row.domain
    return domain, int(np.searchsorted(_LENGTH_BANDS, row.words))


def _draw(weights: Floats, count: float, rng: np.random.Generator) -> list[int]:
    """Weighted, but no row more than a few times, or a small source would be learnt by heart."""
    tickets = np.repeat(np.flatnonzero(weights), _MOST_REPEATS)
    order = np.argsort(rng.exponential(size=len(tickets)) / weights[tickets])
    return [int(index) for index in tickets[order[: round(count)]]]


def _difficulty(rows: Sequence[Row]) -> Floats:
    """From 0 to 1: how nearly an SVM that never saw the row's source gets it wrong."""
    margins = margins_of_strangers(rows)
    own_output = margins[np.arange(len(rows)), [int(row.kind == "gpt2") for row in rows]]
    error = np.where([row.human for row in rows], margins.max(axis=1), -own_output)
    difficulty: Floats = expit(4 * (error + 0.2))
    return difficulty


def choose(rows: Sequence[Row], plan: Round, seed: int) -> list[Row]:
    """Favours difficult rows and small sources, with people matched by subject and length."""
    rows = [row for row in rows if plan.emphasis.get(row.source, 1)]
    if plan.with_excerpts:
        rows += excerpts(rows)
    rng = np.random.default_rng(seed)
    origins = Counter((row.source, row.generator) for row in rows)
    weights = (0.04 + _difficulty(rows)) / np.sqrt([origins[row.source, row.generator] for row in rows])
    weights *= [plan.emphasis.get(row.source, 1) for row in rows]
    kinds = np.array([row.kind for row in rows])
    machines = plan.rows / (1 + plan.people_per_machine)

    chosen = []
    for kind, share in _KIND_SHARES.items():
        chosen += _draw(weights * (kinds == kind), machines * share, rng)
    strata = [_stratum(row) for row in rows]
    for stratum, count in Counter(strata[index] for index in chosen).items():
        alike = np.array([other == stratum for other in strata]) & (kinds == "human")
        chosen += _draw(weights * alike, count, rng)
    chosen += _draw(weights * (kinds == "human"), plan.rows - len(chosen), rng)

    chance = random.Random(seed)
    return [
        replace(row, text=sloppy(row.text, chance)) if chance.random() < _SLOPPY_SHARE else row
        for row in (rows[index] for index in chosen)
    ]


def sloppy(text: str, chance: random.Random) -> str:
    """Careless typing, applied to people and machines alike so that it proves nothing."""
    if chance.random() < 0.6:
        text = text.lower()
    if chance.random() < 0.5:
        text = text.replace("'", "")
    if chance.random() < 0.3:
        text = re.sub(r",|\.$| -(?= )", "", text)
    words = text.split()
    for index in chance.sample(range(len(words)), chance.choice((0, 0, 1, 2))):
        if len(word := words[index]) > 3:
            at = chance.randrange(1, len(word) - 1)
            words[index] = word[:at] + chance.choice(("", word[at] * 2)) + word[at + 1 :]
    return " ".join(words)
