"""Transformers from the model hub: fine-tuned, or used as they are."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from unshill.core.arrays import Mask
from unshill_training.papers.neural import DEVICE, Ids, Neural, padded
from unshill_training.papers.system import Curve, Sample
from unshill_training.text_model.finetune import mixed_precision

_WARM_UP = 0.06
_LONGEST = 256


@cache
def tokenizer_of(base: str) -> Any:
    return AutoTokenizer.from_pretrained(base)


def encode(base: str, texts: Sequence[str], longest: int = _LONGEST) -> list[Ids]:
    rows: list[Ids] = tokenizer_of(base)(list(texts), truncation=True, max_length=longest).input_ids
    return rows


class Classifier(torch.nn.Module):
    """A two-label classifier whose first label is "fake"."""

    def __init__(self, base: str) -> None:
        super().__init__()
        self.pad = tokenizer_of(base).pad_token_id
        # Dropout inside the layers and updating the embeddings would each cost a CPU a third more.
        self.model = AutoModelForSequenceClassification.from_pretrained(
            base,
            hidden_dropout_prob=0,
            attention_probs_dropout_prob=0,
            classifier_dropout=0.1,
            attn_implementation="sdpa" if DEVICE == "cuda" else "eager",
        )
        self.model.base_model.embeddings.requires_grad_(False)

    def run(self, rows: Sequence[Ids], **options: bool) -> tuple[Any, torch.Tensor]:
        """The model's output, and which positions are not padding."""
        ids = padded(rows, self.pad)
        with mixed_precision(DEVICE):
            return self.model(input_ids=ids, attention_mask=ids != self.pad, **options), ids != self.pad

    def forward(self, rows: Sequence[Ids]) -> torch.Tensor:
        logits: torch.Tensor = self.run(rows)[0].logits.float()
        return logits[:, 0] - logits[:, 1]


@dataclass(kw_only=True)
class FineTuned(Neural):
    base: str
    longest: int = _LONGEST

    def build(self) -> torch.nn.Module:
        return Classifier(self.base)

    def encode(self, samples: Sequence[Sample]) -> list[Ids]:
        return encode(self.base, [sample.cleaned for sample in samples], self.longest)

    def schedule(self, progress: float) -> float:
        return min(progress / _WARM_UP, (1 - progress) / (1 - _WARM_UP))


@dataclass(kw_only=True)
class AsPublished(FineTuned):
    rate: float = 0
    epochs: int = 0
    batch: int = 0

    def fit(self, samples: Sequence[Sample], fake: Mask, checkpoint: Path) -> Curve:
        return Curve()
