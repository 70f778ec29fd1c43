"""Runs the quantised transformer with ONNX Runtime."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count
from pathlib import Path

import numpy as np
import onnxruntime

from unshill.core.arrays import Floats
from unshill.models.token_windows import Window

_MOST_THREADS_A_WINDOW = 4


class CpuTransformer:
    device = "cpu"

    def __init__(self, model: Path) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # A page has one or two windows to read, and cores that share one nearly halve the wait for it.
        options.intra_op_num_threads = min(cpu_count() or 1, _MOST_THREADS_A_WINDOW)
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # it starves other windows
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
