"""The linear SVM, as plain arrays."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from unshill.core.arrays import Floats
from unshill.models.ngrams import WORDS, Features, Tokens, Unit, Vocabulary

# GPT-2-era text looks nothing like an assistant's, and one output for both costs recall on each.
OUTPUTS = ("modern", "gpt2")


@dataclass(frozen=True)
class Svm:
    vocabulary: Vocabulary
    features: Features
    weights: Floats  # one row per output
    bias: Floats

    @classmethod
    def load(cls, path: Path, unit: Unit = WORDS) -> Self:
        with np.load(path) as arrays:
            # Stored in 16 bits, so 32 hold every product of two exactly. Sums are made in 64.
            return cls(
                Vocabulary(arrays["words"].tobytes().decode().splitlines(), unit),
                Features(arrays["key_steps"].cumsum(), arrays["idf"].astype(np.float32), unit),
                arrays["weights"].astype(np.float32),
                arrays["bias"],
            )

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path,
            words=np.frombuffer("\n".join(self.vocabulary.words).encode(), np.uint8),
            key_steps=np.diff(self.features.keys, prepend=0),
            idf=self.features.idf.astype(np.float16),
            weights=self.weights.astype(np.float16),
            bias=self.bias,
        )

    def margins(self, batch: Tokens) -> Floats:
        """One row per text, one column per output."""
        rows, columns, values = self.features.matrix(batch)
        sums = [np.bincount(rows, values * weights[columns], batch.text_count) for weights in self.weights]
        margins: Floats = np.stack(sums, axis=1) + self.bias
        return margins
