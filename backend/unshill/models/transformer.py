"""Puts the transformer on a GPU when there is one that works, and on the CPU otherwise."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from tokenizers import Tokenizer

from unshill.core.arrays import Floats
from unshill.models.gpu import first_line
from unshill.models.on_cpu import CpuTransformer
from unshill.models.token_windows import Window, score_texts

log = logging.getLogger(__name__)


class _Runner(Protocol):
    device: str

    def score(self, windows: Sequence[Window]) -> Floats: ...


class Transformer:
    def __init__(self, weights: Path, gpu: str | None, gpu_fault: str | None = None) -> None:
        self._model = weights / "transformer.onnx"
        self._tokenizer = Tokenizer.from_file(str(weights / "tokenizer.json"))
        # Its cache of words takes 5 MB, and saves next to nothing beside the transformer's own work.
        self._tokenizer.model._resize_cache(0)
        self.gpu_fault = gpu_fault
        self._runner = self._on_gpu(gpu) if gpu else CpuTransformer(self._model)

    @property
    def device(self) -> str:
        return self._runner.device

    @property
    def on_gpu(self) -> bool:
        return not isinstance(self._runner, CpuTransformer)

    def score(self, normalised: Sequence[str]) -> Floats:
        runner = self._runner
        try:
            return score_texts(self._tokenizer, runner.score, normalised)
        except RuntimeError as fault:  # what torch raises for no memory and for driver faults
            if isinstance(runner, CpuTransformer):
                raise
            self._runner = self._fall_back(fault)
            log.warning(self.gpu_fault)
            return self.score(normalised)

    def _on_gpu(self, device: str) -> _Runner:
        try:
            from unshill.models.on_gpu import GpuTransformer

            return GpuTransformer(self._model, device)
        except Exception as fault:  # nothing that is wrong with the extra may cost the CPU's transformer
            return self._fall_back(fault)

    def _fall_back(self, fault: Exception) -> _Runner:
        self.gpu_fault = f"The GPU failed ({first_line(fault)}). Unshill uses the CPU until it is restarted."
        return CpuTransformer(self._model)
