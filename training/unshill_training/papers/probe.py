"""A frozen transformer under a linear model: on a small set, far cheaper than fine-tuning."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from unshill.core.arrays import Floats, Mask
from unshill_training.papers.neural import DEVICE, Ids, outputs
from unshill_training.papers.pretrained import Classifier, encode
from unshill_training.papers.system import Sample

_LAYERS_READ = 4
_C = 0.0025
# The frozen network learns nothing, so every fold may train on the same states.
_known_states: dict[tuple[str, str], Floats] = {}


class _MeanStates(Classifier):
    def forward(self, rows: Sequence[Ids]) -> torch.Tensor:
        output, real = self.run(rows, output_hidden_states=True)
        layers = output.hidden_states
        states = torch.cat(layers[:: -max(1, len(layers) // _LAYERS_READ)][:_LAYERS_READ], dim=-1).float()
        return (states * real[..., None]).sum(dim=1) / real.sum(dim=1, keepdim=True)


@cache
def _reader(base: str) -> _MeanStates:
    return _MeanStates(base).to(DEVICE)


@dataclass
class Probe:
    """Logistic regression on a frozen transformer's mean states at four depths."""

    base: str
    fitted: Any = field(default=None, repr=False)

    def _states(self, texts: Sequence[str]) -> Floats:
        return outputs(_reader(self.base), encode(self.base, texts))

    def fit(self, samples: Sequence[Sample], fake: Mask, checkpoint: Path) -> None:
        keys = [(self.base, sample.cleaned) for sample in samples]
        if new := [key for key in keys if key not in _known_states]:
            _known_states.update(zip(new, self._states([text for _, text in new]), strict=True))
        self.fitted = make_pipeline(StandardScaler(), LogisticRegression(C=_C, max_iter=1000))
        self.fitted.fit([_known_states[key] for key in keys], fake)

    def score(self, samples: Sequence[Sample]) -> Floats:
        return np.asarray(self.fitted.decision_function(self._states([sample.cleaned for sample in samples])))
