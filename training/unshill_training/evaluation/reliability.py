"""Draws the reliability plot."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from scipy.special import expit

from unshill_training.evaluation.bench import Bench

_EDGES = (0.01, 0.03, 0.1, 0.25, 0.5, 0.75, 0.9, 0.99)


def draw(bench: Bench, destination: Path) -> None:
    live_rate = bench.detector.calibration.live_rate
    figure = Figure(figsize=(5, 5), layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], color="grey", linestyle=":", label="perfect")
    lines = {
        "test": ~bench.unseen & bench.long,
        "unseen sources": bench.unseen & bench.long,
        "6 to 19 words, all splits": ~bench.long,
    }
    for (name, split), marker in zip(lines.items(), "os^", strict=True):
        judged = split & np.isfinite(bench.default.scores)
        stated, machine = expit(bench.default.scores[judged]), ~bench.human[judged]
        weight = np.where(machine, live_rate / machine.mean(), (1 - live_rate) / (1 - machine.mean()))
        bins = np.unique(np.digitize(stated, _EDGES), return_inverse=True)[1]
        points = (
            np.bincount(bins, weight * values) / np.bincount(bins, weight) for values in (stated, machine)
        )
        axes.plot(*points, marker=marker, label=name)
    axes.set_title(f"Reweighted to {live_rate:.0%} machine-written")
    axes.set(xlabel="ai_probability", ylabel="Share that a machine wrote")
    axes.legend()
    figure.savefig(destination, dpi=110)
