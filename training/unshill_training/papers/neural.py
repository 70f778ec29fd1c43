"""What the networks share: batching, a training loop that resumes, and weights kept as plain arrays."""

import json
import random
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import click
import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits as loss_of

from unshill.core.arrays import Floats, Mask
from unshill.local.home import write_private
from unshill.models.network import batches_by_length
from unshill_training.papers.system import Curve, Sample
from unshill_training.text_model.finetune import CHECKPOINT_SECONDS, restore, save

Ids = list[int]
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
_SCORED_TOKENS = 2048
_CURVE_POINTS = 30
_BATCHES_SORTED_TOGETHER = 50


def padded(rows: Sequence[Ids], pad: int) -> torch.Tensor:
    tensors = [torch.tensor(row) for row in rows]
    return torch.nn.utils.rnn.pad_sequence(tensors, batch_first=True, padding_value=pad).to(DEVICE)


@torch.inference_mode()
def outputs(network: torch.nn.Module, rows: Sequence[Ids]) -> Floats:
    network.eval()
    batches = list(batches_by_length(rows, _SCORED_TOKENS))
    found = torch.cat([network([rows[index] for index in batch]) for batch in batches]).cpu().numpy()
    return np.asarray(found[np.argsort(np.concatenate(batches))], float)


def _epoch(rows: Sequence[Ids], size: int, chance: random.Random) -> list[list[int]]:
    """Shuffled batches of like length, since padding would otherwise be most of the work."""
    order = chance.sample(range(len(rows)), len(rows))
    pool = size * _BATCHES_SORTED_TOGETHER
    order = [
        index
        for start in range(0, len(order), pool)
        for index in sorted(order[start : start + pool], key=lambda index: len(rows[index]))
    ]
    batches = [order[start : start + size] for start in range(0, len(order), size)]
    return chance.sample(batches, len(batches))


@dataclass(kw_only=True)
class Neural(ABC):
    rate: float
    epochs: int
    batch: int
    validation: float = 0  # the share of the training rows that only draws the validation curve
    weights: dict[str, Any] = field(default_factory=dict, repr=False)

    @abstractmethod
    def build(self) -> torch.nn.Module:
        """A network from rows of ids to one logit each."""

    @abstractmethod
    def encode(self, samples: Sequence[Sample]) -> list[Ids]: ...

    def schedule(self, progress: float) -> float:
        return 1

    @cached_property
    def network(self) -> torch.nn.Module:
        torch.manual_seed(0)
        network = self.build()
        network.load_state_dict({name: torch.tensor(w) for name, w in self.weights.items()}, strict=False)
        return network.to(DEVICE)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "network"}

    def score(self, samples: Sequence[Sample]) -> Floats:
        return outputs(self.network, self.encode(samples))

    def fit(self, samples: Sequence[Sample], fake: Mask, checkpoint: Path) -> Curve:
        chance, network, curve = random.Random(0), self.network, Curve()
        order = chance.sample(range(len(samples)), len(samples))
        rows = self.encode([samples[index] for index in order])
        truth = torch.tensor(fake[order], dtype=torch.float32)
        kept = len(rows) - int(self.validation * len(rows))
        batches = [batch for _ in range(self.epochs) for batch in _epoch(rows[:kept], self.batch, chance)]
        per_epoch = len(batches) // self.epochs

        learning = {name: weight for name, weight in network.named_parameters() if weight.requires_grad}
        optimiser = torch.optim.Adam(learning.values(), fused=True)
        first, progress = 0, checkpoint.with_suffix(".progress")
        if checkpoint.exists():
            first, curve = restore(network, checkpoint), Curve(**json.loads(progress.read_bytes()))
        began, saved_at, losses = time.process_time() - curve.earlier_seconds, time.monotonic(), []
        for step, batch in enumerate(batches[first:], first + 1):
            network.train()
            optimiser.param_groups[0]["lr"] = self.rate * self.schedule((step - 0.5) / len(batches))
            loss = loss_of(network([rows[index] for index in batch]), truth[batch].to(DEVICE))
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(learning.values(), 1.0, foreach=True)
            optimiser.step()
            optimiser.zero_grad()
            losses.append(loss.item())
            if len(losses) >= len(batches) / _CURVE_POINTS or step == len(batches):
                curve.training.append((step / per_epoch, float(np.mean(losses))))
                losses = []
            if step % per_epoch == 0 and rows[kept:]:
                logits = torch.tensor(outputs(network, rows[kept:]), dtype=torch.float32)
                curve.validation.append((step / per_epoch, loss_of(logits, truth[kept:]).item()))
            if time.monotonic() - saved_at > CHECKPOINT_SECONDS:
                so_far = replace(curve, earlier_seconds=time.process_time() - began)
                write_private(progress, json.dumps(asdict(so_far)))
                save(network, checkpoint, step)
                click.echo(f"  step {step} of {len(batches)}", err=True)
                saved_at = time.monotonic()
        self.weights = {name: weight.detach().cpu().numpy() for name, weight in learning.items()}
        return curve
