"""The text models by themselves, beside the stock ways to do the same job."""

from collections.abc import Callable
from pathlib import Path
from statistics import median

from benchmarks import peers
from benchmarks.inputs import Inputs
from benchmarks.timing import Results, Row, beside, seconds
from unshill.core.text import normalise
from unshill.models.detector import WEIGHTS, Detector
from unshill.models.gpu import GpuError, usable_gpu

_ROUNDS = 7
_ON_GPU = "GPU engine in bulk, reviews a second"


def measure(inputs: Inputs, _: Path) -> Results:
    stock = peers.linear_svm(inputs.texts).decision_function
    yield _race("SVM in bulk, reviews a second", Detector("svm"), "TF-IDF and LinearSVC", stock, inputs.texts)
    yield on_gpu(inputs.texts)


def on_gpu(texts: list[str]) -> Row:
    try:
        device = usable_gpu()
    except GpuError as error:
        return Row(_ON_GPU, f"not measured: {error}", target="2×: not measured")
    if not device:
        return Row(_ON_GPU, "not measured: no GPU", target="2×: not measured")
    detector = Detector("transformer")
    # Unshill leaves out texts that it cannot judge, and the peer has only the English weights.
    scores = Detector("svm").score([normalise(text) for text in texts])
    texts = [
        text
        for text, found in zip(texts, scores, strict=True)
        if not found.skipped and found.language == "en"
    ]
    row = _race(_ON_GPU, detector, "the same weights", peers.same_weights(WEIGHTS, device), texts)
    if detector.notice:
        raise RuntimeError(detector.notice)  # the figure would be the CPU's
    return row


def _race(what: str, detector: Detector, peer: str, stock: Callable, texts: list[str]) -> Row:
    def ours(batch: list[str]) -> None:
        detector.score([normalise(text) for text in batch], batch)

    # In turns, so that a busy spell slows both.
    rounds = [(seconds(ours, [texts]), seconds(stock, [texts])) for _ in range(_ROUNDS)]
    our_time, their_time = map(median, zip(*rounds, strict=True))
    return beside(what, our_time, peer, their_time, times=2, show=lambda taken: f"{len(texts) / taken:,.0f}")
