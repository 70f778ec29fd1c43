"""Lays the measurements out as tables, and as the figures that ship with the weights."""

from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any

import numpy as np

from unshill.core.arrays import Mask
from unshill_training.evaluation import robustness
from unshill_training.evaluation.bench import UNSEEN_FRESH, UNSEEN_PEOPLE, Bench
from unshill_training.evaluation.scoring import Column
from unshill_training.markdown import table
from unshill_training.measures import rate, threshold_for
from unshill_training.text_model.corpus import Row

_LENGTH_BANDS = {"20 to 29": 30, "30 to 49": 50, "50 to 99": 100, "100 to 199": 200, "200 or more": np.inf}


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

    handed_over = {
        "Unseen people's reviews that the transformer read": rate(
            bench.handed_over[bench.groups[UNSEEN_PEOPLE]]
        )
    }
    return {
        "By length": side_by_side({name: by_length(bench.groups[name]) for name in list(bench.groups)[:4]}),
        "People flagged by source, test-unseen": with_counts(by(source, bench.human & bench.unseen)),
        "People flagged by source, test": with_counts(by(source, bench.human & ~bench.unseen)),
        "Caught by source, test-unseen": with_counts(by(source, ~bench.human & bench.unseen)),
        "Caught by source, test": with_counts(by(source, ~bench.human & ~bench.unseen)),
        "Caught by generator, both splits": with_counts(by(lambda row: row.generator, ~bench.human)),
        "Other checks": with_counts(
            handed_over
            | robustness.other_languages(bench)
            | robustness.typography(bench)
            | robustness.highlights(bench)
        ),
    }


def shipped_figures(bench: Bench) -> dict[str, Any]:
    """What the admin page shows. The levels and the curve are for sources that training never saw."""
    scores = bench.default.scores
    people, machines = scores[bench.groups[UNSEEN_PEOPLE]], scores[bench.groups[UNSEEN_FRESH]]

    def point(threshold: float) -> list[float]:
        return [round(float((side >= threshold).mean()), 5) for side in (people, machines)]

    return {
        "levels": {
            level: dict(zip(("people_flagged", "caught"), point(threshold), strict=True))
            for level, threshold in bench.detector.calibration.combined.thresholds.items()
        },
        "roc": [point(threshold_for(people, share)) for share in np.geomspace(1e-4, 0.99, 60)] + [[1, 1]],
        "rates": [
            {"name": name, **asdict(found)} for name, found in bench.default.rates(bench.groups).items()
        ],
    }
