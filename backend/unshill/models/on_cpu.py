"""Runs the quantised transformer with ONNX Runtime."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count
from pathlib import Path

import numpy as np
import onnxruntime

from unshill.core.arrays import Floats
from unshill.models.token_windows import Window


class CpuTransformer:
    device = "cpu"

    def __init__(self, model: Path) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # The graph is already fused where that pays; the optimiser's fused layer norm is slower.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.enable_cpu_mem_arena = False  # gives memory back when idle
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        self._workers = ThreadPoolExecutor(cpu_count(), "transformer")

    def score(self, windows: Sequence[Window]) -> Floats:
        # One window a run: activations are quantised per run, so a batch would let neighbours sway a score.
        return np.array(list(self._workers.map(self._score_one, windows)), float)

    def _score_one(self, window: Window) -> Floats:
        logits: Floats = self._session.run(None, {"ids": np.array([window], np.int64)})[0][0]
        return logits
