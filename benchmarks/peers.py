"""The stock ways to do what Unshill does."""

from pathlib import Path

import torch
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.svm import LinearSVC
from transformers import PreTrainedTokenizerFast, RobertaForSequenceClassification, pipeline

from unshill.models.ngrams import WORDS
from unshill.models.on_gpu import read_network
from unshill.models.token_windows import MOST_WINDOWS, WINDOW_TOKENS

ROBERTA = "openai-community/roberta-base-openai-detector"
_GPU_BATCH = 64


def roberta():
    return pipeline("text-classification", ROBERTA, device="cpu", truncation=True)


def linear_svm(texts: list[str]) -> Pipeline:
    stock = make_pipeline(TfidfVectorizer(ngram_range=(1, WORDS.longest)), LinearSVC())
    return stock.fit(texts, [index % 2 for index in range(len(texts))])  # labels do not affect its speed


class _MeanOverTokens(torch.nn.Module):
    def forward(self, by_token: torch.Tensor) -> torch.Tensor:
        return by_token.mean(dim=1)


def same_weights(weights: Path, device: str):
    """Unshill's transformer in the stock pipeline: batched, at our precision, and reading as far as we do."""
    network = read_network(weights / "transformer.onnx")
    model = RobertaForSequenceClassification(network.roberta.config)
    model.roberta, model.classifier = network.roberta, torch.nn.Sequential(network.head, _MeanOverTokens())
    model.to(torch.float32 if device == "cpu" else torch.float16).eval()
    tokenizer = PreTrainedTokenizerFast(
        tokenizer_file=str(weights / "tokenizer.json"),
        pad_token="<pad>",
        model_max_length=MOST_WINDOWS * WINDOW_TOKENS,
    )
    return pipeline(
        "text-classification",
        model,
        tokenizer=tokenizer,
        device=device,
        batch_size=_GPU_BATCH,
        truncation=True,
    )
