"""The transformer in torch, for training and for GPUs."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from transformers import RobertaConfig, RobertaModel

from unshill.core.arrays import Floats
from unshill.models.token_windows import PAD, Window


class Network(torch.nn.Module):
    def __init__(self, config: RobertaConfig) -> None:
        super().__init__()
        self.roberta = RobertaModel(config, add_pooling_layer=False)
        self.head = torch.nn.Linear(config.hidden_size, config.num_labels)

    def forward(self, windows: Sequence[Window]) -> torch.Tensor:
        rows = [torch.tensor(window) for window in windows]
        ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=PAD)
        ids = ids.to(self.head.weight.device)
        real = ids != PAD
        hidden = self.roberta(input_ids=ids, attention_mask=real).last_hidden_state
        by_token: torch.Tensor = self.head(hidden).float() * real[..., None]
        return by_token.sum(dim=1) / real.sum(dim=1, keepdim=True)

    @torch.inference_mode()
    def score(self, windows: Sequence[Window], batch_tokens: int) -> Floats:
        scores = np.empty((len(windows), self.head.out_features))
        for batch in batches_by_length(windows, batch_tokens):
            scores[batch] = self([windows[index] for index in batch]).cpu().numpy()
        return scores


def batches_by_length(windows: Sequence[Window], batch_tokens: int) -> Iterator[list[int]]:
    """Indexes of windows of like length, so that little work goes on padding."""
    batch: list[int] = []
    for index in sorted(range(len(windows)), key=lambda index: len(windows[index])):
        if batch and (len(batch) + 1) * len(windows[index]) > batch_tokens:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch
