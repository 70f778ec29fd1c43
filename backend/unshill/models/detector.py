"""Scores texts for machine authorship with the best engine this computer has."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Literal, Protocol, Self

import numpy as np

from unshill.models.calibration import Calibration, Sensitivity
from unshill.models.gpu import GpuError, usable_gpu
from unshill.models.phrases import telling_phrases
from unshill.models.readable import Skip, readability, word_count
from unshill.models.svm import Svm

if TYPE_CHECKING:
    from unshill.models.transformer import Transformer

__all__ = ["WEIGHTS", "Detector", "Engine", "EngineError", "Scorer", "Sensitivity", "TextScore"]

Engine = Literal["auto", "svm", "transformer"]
WEIGHTS = Path(__file__).with_name("weights")


class EngineError(Exception):
    """The engine that was asked for cannot run."""


@dataclass(frozen=True, slots=True)
class TextScore:
    log_odds: float | None  # that a machine wrote it, at the calibration's live rate
    engine: str
    skipped: Skip | None = None
    language: str | None = None  # "en" or None; `language.identify` names the others from the written text


class Scorer(Protocol):
    """All that judging needs of a text model."""

    @property
    def version(self) -> str: ...

    def threshold(self, sensitivity: Sensitivity = "standard") -> float: ...

    def score(self, normalised: Sequence[str]) -> list[TextScore]: ...

    def phrases(self, texts: Sequence[str]) -> list[list[str]]: ...


class Detector:
    """With `background`, the SVM answers until the transformer has loaded."""

    def __init__(self, engine: Engine = "auto", background: bool = False, weights: Path = WEIGHTS) -> None:
        self.svm = Svm.load(weights / "svm.npz")
        self.calibration = Calibration.load(weights / "calibration.json")
        self.engine, self._weights = engine, weights
        self._transformer: Transformer | None = None
        self._load_fault: str | None = None
        self._loader: Thread | None = None
        if engine != "svm" and background:
            self._loader = Thread(target=self._load_or_report, daemon=True)
            self._loader.start()
        elif engine != "svm":
            self._load()

    def with_engine(self, engine: Engine) -> Self:
        """Shares the models that are in memory, and loads the transformer only if there is none."""
        if engine != "svm":
            self.wait_until_loaded()
        other = copy.copy(self)
        other.engine, other._load_fault, other._loader = engine, None, None
        if engine == "svm":
            other._transformer = None
        elif not other._transformer:
            other._load()
        return other

    @property
    def loading(self) -> bool:
        return bool(self._loader and self._loader.is_alive())

    def wait_until_loaded(self) -> None:
        if self._loader:
            self._loader.join()

    @property
    def device(self) -> str:
        return self._transformer.device if self._transformer else "cpu"

    @property
    def version(self) -> str:
        """Differs whenever the same text might score differently."""
        return f"{self.calibration.version}-{self.engine}-{self.device if self._transformer else 'svm'}"

    @property
    def notice(self) -> str | None:
        return self._transformer.gpu_fault if self._transformer else self._load_fault

    def threshold(self, sensitivity: Sensitivity = "standard") -> float:
        """One for every length and engine: the calibration brings their scores into line."""
        return self.calibration.thresholds[sensitivity]

    def score(self, normalised: Sequence[str]) -> list[TextScore]:
        batch = self.svm.vocabulary.read(normalised)
        readable = readability(normalised, batch, self.svm.vocabulary)
        skips = [skip for skip, _ in readable]
        margins = self.svm.margins(batch)
        words = np.fromiter(map(word_count, normalised), np.int64, len(normalised))
        log_odds = self.calibration.svm.log_odds(words, margins)
        engines = ["svm"] * len(skips)

        if transformer := self._transformer:
            read_all = self.engine == "transformer" or transformer.on_gpu
            unsettled = (log_odds >= self.calibration.settled_below) | read_all
            if asked := [index for index, skip in enumerate(skips) if unsettled[index] and not skip]:
                logits = transformer.score([normalised[index] for index in asked])
                scale = self.calibration.on_gpu if transformer.on_gpu else self.calibration.on_cpu
                log_odds[asked] = scale.log_odds(words[asked], margins[asked], logits)
                for index in asked:
                    engines[index] = "transformer-gpu" if transformer.on_gpu else "transformer"

        return [
            TextScore(None if skip else odds, engine, skip, language)
            for odds, engine, (skip, language) in zip(log_odds.tolist(), engines, readable, strict=True)
        ]

    def phrases(self, texts: Sequence[str]) -> list[list[str]]:
        return telling_phrases(self.svm, texts)

    def _load(self) -> None:
        try:
            gpu, gpu_fault = usable_gpu(), None
        except GpuError as error:
            gpu, gpu_fault = None, str(error)
        try:
            from unshill.models.transformer import Transformer

            self._transformer = Transformer(self._weights, gpu, gpu_fault)
        except Exception as cause:  # ONNX Runtime and tokenizers raise plain exceptions
            raise EngineError(f"The transformer did not load ({cause}). Reinstall Unshill.") from cause

    def _load_or_report(self) -> None:
        try:
            self._load()
        except EngineError as error:
            self._load_fault = f"{error} Until then the SVM judges alone."
