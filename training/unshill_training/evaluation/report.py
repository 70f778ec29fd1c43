"""Lays the measurements out as tables, and as the figures that ship with the weights."""

import sys
from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any

import numpy as np

from unshill.core.arrays import Floats, Mask
from unshill_training.evaluation import robustness
from unshill_training.evaluation.bench import Bench
from unshill_training.markdown import table
from unshill_training.measures import rate, threshold_for
from unshill_training.text_model.corpus import Row
from unshill_training.text_model.scoring import Column

_LENGTH_BANDS = {"6 to 11": 12, "12 to 19": 20, "20 to 29": 30, "30 to 49": 50, "50 to 99": 100}
_LENGTH_BANDS |= {"100 or more": sys.maxsize}


def side_by_side(columns: Mapping[str, Column]) -> str:
    names = dict.fromkeys(name for column in columns.values() for name in column)
    return table(
        ["Group", *columns],
        ([name, *(column.get(name, "") for column in columns.values())] for name in names),
    )


def with_counts(column: Column) -> str:
    return table(
        ["Group", "Share", "Reviews"], ([name, found, f"{found.n:,}"] for name, found in column.items())
    )


def breakdowns(bench: Bench) -> dict[str, str]:
    def by(name: Callable[[Row], str], rows: Mask) -> Column:
        names = np.array([name(row) for row in bench.rows])
        return bench.default.rates({str(each): rows & (names == each) for each in np.unique(names)})

    def band(row: Row) -> str:
        return next(name for name, end in _LENGTH_BANDS.items() if row.words < end)

    def by_length(rows: Mask) -> Column:
        found = by(band, rows)
        return {f"{name} words": found[name] for name in _LENGTH_BANDS if name in found}

    def source(row: Row) -> str:
        return row.source if row.human else f"{row.source}, {row.kind}"

    people, machines = bench.human & bench.long, ~bench.human & bench.long
    handed_over = {
        "Unseen people's reviews that the transformer read": rate(bench.handed_over[people & bench.unseen])
    }
    lengths = {
        f"{what}, {where}": by_length(rows & split)
        for what, rows in (("People flagged", bench.human), ("Caught, fresh", bench.fresh))
        for where, split in (("unseen", bench.unseen), ("test", ~bench.unseen))
    }
    return {
        "By length": side_by_side(lengths),
        "People flagged, by unseen source": with_counts(by(source, people & bench.unseen)),
        "Caught, by unseen source": with_counts(by(source, machines & bench.unseen)),
        "Caught, by generator in test-unseen": with_counts(
            by(lambda row: row.generator, machines & (bench.split == "test-unseen"))
        ),
        "Other checks": with_counts(
            handed_over
            | {"Test reviews not judged": rate(np.isinf(bench.default.scores[bench.long]))}
            | robustness.typography(bench)
            | robustness.highlights(bench)
        ),
    }


def shipped_figures(bench: Bench) -> dict[str, Any]:
    """What the admin page shows. The levels and the curve are for sources that training never saw."""
    people, machines = (rows & bench.unseen & bench.long for rows in (bench.human, bench.fresh))

    def point(scores: Floats, threshold: float) -> list[float]:
        return [round(float((scores[side] >= threshold).mean()), 5) for side in (people, machines)]

    def levels(scores: Floats) -> dict[str, dict[str, float]]:
        return {
            level: dict(zip(("people_flagged", "caught"), point(scores, threshold), strict=True))
            for level, threshold in bench.detector.calibration.thresholds.items()
        }

    scores, shares = bench.default.scores, np.geomspace(1e-4, 0.99, 60)
    return {
        "levels": levels(scores),
        "svm_levels": levels(bench.by_svm),
        "roc": [point(scores, threshold_for(scores[people], share)) for share in shares] + [[1, 1]],
        "rates": [
            {"name": name, **asdict(found)} for name, found in bench.default.rates(bench.groups).items()
        ],
    }
