"""The report's pictures, as data URLs."""

import base64
import io
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from sklearn.metrics import roc_curve
from wordcloud import WordCloud

from unshill.core.arrays import Floats, Mask
from unshill_training.papers.trials import Trial

COLOURS = {"fake": "#b8500a", "real": "#1c64a8"}
_LINE_STYLES = {"fake": "-", "real": "--"}


def _data_url(save: Callable[[io.BytesIO], object]) -> str:
    png = io.BytesIO()
    save(png)
    return "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()


def _chart(draw: Callable[[Axes], object], x: str, y: str, **legend: Any) -> str:
    figure = Figure((4.4, 3.4), dpi=140, layout="constrained")
    axes = figure.subplots()
    draw(axes)
    axes.set(xlabel=x, ylabel=y)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, fontsize=8, **legend)
    return _data_url(lambda png: figure.savefig(png, format="png"))


def roc(trials: Sequence[Trial]) -> str:
    def draw(axes: Axes) -> None:
        axes.plot([0, 1], [0, 1], ":", color="grey")
        for trial in trials:
            axes.plot(*roc_curve(trial.truth, trial.scores)[:2], label=trial.name, linewidth=1.2)

    return _chart(draw, "Share of real reviews flagged", "Share of fakes caught", loc="lower right")


def learning_curve(curve: Mapping[str, list[list[float]]]) -> str:
    def draw(axes: Axes) -> None:
        for name, style in (("training", "-"), ("validation", "o--")):
            if curve[name]:
                axes.plot(*np.transpose(curve[name]), style, label=name)
        axes.set_ylim(bottom=0)

    return _chart(draw, "Epochs", "Loss")


def distribution(values: Floats, fake: Mask, label: str) -> str:
    # The rare extremes go into the outermost bars, or they would squash the rest.
    shown = np.clip(values, *np.percentile(values, [0.5, 99.5]))
    edges = np.histogram_bin_edges(shown, 25).tolist()

    def draw(axes: Axes) -> None:
        for name, side in (("fake", fake), ("real", ~fake)):
            shares = np.histogram(shown[side], edges)[0] / side.sum()
            axes.stairs(shares, edges, label=name, color=COLOURS[name], ls=_LINE_STYLES[name], linewidth=1.6)

    return _chart(draw, label, "Share of the class")


def word_cloud(counts: Counter[str], name: str) -> str:
    cloud = WordCloud(
        width=616,
        height=400,
        max_words=70,
        background_color="white",
        random_state=0,
        color_func=lambda *_, **__: COLOURS[name],
    )
    image = cloud.generate_from_frequencies(counts).to_image()
    return _data_url(lambda png: image.quantize(16).save(png, "PNG"))
