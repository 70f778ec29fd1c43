"""The papers' CNNs and LSTMs, which are one network with parts left out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import numpy as np
import torch
from torch import nn

from unshill.core.arrays import Mask
from unshill_training.papers.features import DIMENSIONS, word2vec
from unshill_training.papers.lexicon import word_polarities
from unshill_training.papers.neural import DEVICE, Ids, Neural, padded
from unshill_training.papers.preprocess import pieces
from unshill_training.papers.system import Curve, Sample

_PAD, _UNKNOWN, _RESERVED = 0, 1, 2
_MOST_WORDS = 40_000
_LONGEST = 200


@dataclass(kw_only=True)
class WordNetwork(Neural):
    units: int = 64
    convolution: bool = False
    directions: Literal[0, 1, 2] = 0  # of the LSTM
    attention: bool = False
    from_word2vec: bool = False
    vocabulary: str = field(default="", repr=False)  # words between spaces

    def fit(self, samples: Sequence[Sample], fake: Mask, checkpoint: Path) -> Curve:
        sentences = [pieces(sample.cleaned) for sample in samples]
        if self.from_word2vec:
            known, vectors = word2vec(sentences, _MOST_WORDS)
            self.weights = {"embedding.weight": np.pad(vectors, [(_RESERVED, 0), (0, 0)])}
        else:
            counts = Counter(word for sentence in sentences for word in sentence)
            known = [word for word, count in counts.most_common(_MOST_WORDS) if count > 1]
        self.vocabulary = " ".join(known)
        return super().fit(samples, fake, checkpoint)

    def encode(self, samples: Sequence[Sample]) -> list[Ids]:
        ids = {word: index for index, word in enumerate(self.vocabulary.split(), _RESERVED)}
        sentences = (pieces(sample.cleaned)[:_LONGEST] for sample in samples)
        return [[ids.get(word, _UNKNOWN) for word in sentence] or [_UNKNOWN] for sentence in sentences]

    def build(self) -> nn.Module:
        return _Network(self)


class _Network(nn.Module):
    def __init__(self, shape: WordNetwork) -> None:
        super().__init__()
        known, units = shape.vocabulary.split(), shape.units
        self.embedding = nn.Embedding(_RESERVED + len(known), DIMENSIONS, padding_idx=_PAD)
        self.embedding.weight.data *= 0.05  # as small as in Keras, which the papers used
        self.convolution = nn.Conv1d(DIMENSIONS, units, 3, padding="same") if shape.convolution else None
        read = units if shape.convolution else DIMENSIONS
        self.lstms = nn.ModuleList(nn.LSTM(read, units, batch_first=True) for _ in range(shape.directions))
        width = units * max(1, shape.directions)
        self.attention = nn.Linear(width + 1, 1) if shape.attention else None
        if self.attention:
            strengths = [0] * _RESERVED + [abs(word_polarities().get(word, 0)) for word in known]
            self.strength = torch.tensor(strengths, dtype=torch.float32, device=DEVICE)
            self.attention.weight.data[0, -1] = 1  # it starts by attending to words of strong sentiment
        # Batches are of like length, so batch normalisation would hide the length in training only.
        # Normalised before the ReLU, its units cannot all die at a high learning rate.
        self.head = nn.Sequential(
            nn.Linear(width, 32), nn.LayerNorm(32), nn.ReLU(), nn.Dropout(0.5), nn.Linear(32, 1)
        )

    def forward(self, rows: Sequence[Ids]) -> torch.Tensor:
        ids = padded(rows, _PAD)
        real = (ids != _PAD)[..., None]
        states = self.embedding(ids)
        if self.convolution:
            states = self.convolution(states.mT).relu().mT
        summary = self._recur(states, ids, real) if self.lstms else (states * real).amax(dim=1)
        logits: torch.Tensor = self.head(summary)
        return logits[:, 0]

    def _recur(self, states: torch.Tensor, ids: torch.Tensor, real: torch.Tensor) -> torch.Tensor:
        """Each row is reversed within its own length: packing would be several times slower on a CPU."""
        last = real.sum(dim=1) - 1
        every_row = torch.arange(len(ids), device=DEVICE)[:, None]
        backwards = every_row, (last - torch.arange(ids.shape[1], device=DEVICE)).clamp(min=0)
        passes = [lstm(states[backwards] if index else states)[0] for index, lstm in enumerate(self.lstms)]
        if not self.attention:
            return torch.cat([read[every_row, last][:, 0] for read in passes], dim=-1)
        states = torch.cat([passes[0], *(read[backwards] for read in passes[1:])], dim=-1)
        weights = self.attention(torch.cat([states, self.strength[ids][..., None]], dim=-1))
        pooled: torch.Tensor = (weights.masked_fill(~real, -torch.inf).softmax(dim=1) * states).sum(dim=1)
        return pooled
