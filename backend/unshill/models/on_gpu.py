"""Runs the transformer with torch, in half precision on a GPU."""

import json
from collections.abc import Sequence
from pathlib import Path
from threading import Lock

import numpy as np
import onnx
import torch
from transformers import RobertaConfig

from unshill.core.arrays import Floats
from unshill.models.network import Network
from unshill.models.token_windows import Window

_BATCH_TOKENS = 16384


class GpuTransformer:
    def __init__(self, model: Path, device: str) -> None:
        self.device = device
        precision = torch.float32 if device == "cpu" else torch.float16
        self._network = read_network(model).to(device, precision).eval()
        self._one_at_a_time = Lock()  # bounds GPU memory, and MPS is not thread-safe

    def score(self, windows: Sequence[Window]) -> Floats:
        with self._one_at_a_time:
            scores = self._network.score(windows, _BATCH_TOKENS)
        if not np.isfinite(scores).all():
            raise RuntimeError("it gave scores that are not numbers")
        return scores


def read_network(path: Path) -> Network:
    """Widens the CPU engine's 8-bit weights, so that one file serves both and nothing is downloaded."""
    model = onnx.load(path)
    stored = {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in model.graph.initializer}
    network = Network(RobertaConfig(**json.loads(model.metadata_props[0].value)))
    state = {}
    for name in network.state_dict():
        values = stored[name] if name in stored else stored[f"{name}.transposed"].T
        if f"{name}.scale" in stored:
            values = values * stored[f"{name}.scale"].reshape(-1, 1)
        state[name] = torch.tensor(values)
    network.load_state_dict(state)
    return network
