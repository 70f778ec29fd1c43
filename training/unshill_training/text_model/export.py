"""Writes the fine-tuned transformer as an 8-bit ONNX model with a pruned vocabulary.

The graph is laid out here rather than traced: it is short, uses ONNX Runtime's fused operators, and keeps
torch's parameter names, so the GPU engine can read its weights from the same file.
"""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from tokenizers import Tokenizer

from unshill.core.text import tidy
from unshill.models.network import Network
from unshill.models.token_windows import PAD

_MIN_TOKEN_COUNT = 10
_SPECIAL_TOKENS = 4
_MOST_PIECES, _SEEN_ONCE_BONUS = 32_000, 3
# Seven bits: with eight, processors that lack VNNI overflow in the integer multiply and score wrongly.
_MATRIX_RANGE = 63
_WORDS = "roberta.embeddings.word_embeddings.weight"


def prune(tokenizer: Tokenizer, texts: Sequence[str]) -> tuple[Tokenizer, list[int]]:
    """A tokenizer that spells rare tokens from smaller ones, and the old ids of those it keeps."""
    spec = json.loads(tokenizer.to_str())
    encodings = tokenizer.encode_batch_fast(list(texts), add_special_tokens=False)
    counts = Counter(token for encoding in encodings for token in encoding.ids)
    kept = (_prune_merges if "merges" in spec["model"] else _prune_pieces)(spec["model"], counts)
    spec["added_tokens"], spec["post_processor"] = [], None
    return Tokenizer.from_str(json.dumps(spec)), kept


def _prune_pieces(model: dict[str, Any], counts: Counter[int]) -> list[int]:
    """XLM-R's. Our texts are few, so pieces that are common on the web fill up the number."""
    pieces = model["vocab"]
    possible = [old for old, (piece, _) in enumerate(pieces) if tidy(bare := piece.lstrip("▁")) == bare]

    def rank(old: int) -> tuple[bool, float]:
        piece, log_chance = pieces[old]
        needed = (
            old < _SPECIAL_TOKENS or counts[old] > 1 or (len(piece) == 1 and (counts[old] or piece < "Ā"))
        )
        return not needed, -log_chance - _SEEN_ONCE_BONUS * counts[old]

    kept = sorted(sorted(possible, key=rank)[:_MOST_PIECES])
    model["vocab"] = [pieces[old] for old in kept]
    return kept


def _prune_merges(model: dict[str, Any], counts: Counter[int]) -> list[int]:
    old_ids, merges = model["vocab"], model["merges"]
    kept = {
        token
        for token, old in old_ids.items()
        if len(token) == 1 or old < _SPECIAL_TOKENS or counts[old] >= _MIN_TOKEN_COUNT
    }
    for left, right in reversed(merges):
        if left + right in kept:
            kept |= {left, right}
    ordered = sorted(kept, key=old_ids.get)
    model["vocab"] = {token: new for new, token in enumerate(ordered)}
    model["merges"] = [[left, right] for left, right in merges if left + right in kept]
    return [old_ids[token] for token in ordered]


class _Graph:
    def __init__(self, parameters: dict[str, NDArray[Any]]) -> None:
        self.parameters = parameters
        self.nodes: list[onnx.NodeProto] = []
        self.tensors: list[TensorProto] = []

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        domain, _, name = kind.rpartition(".")
        output = f"value{len(self.nodes)}"
        self.nodes.append(helper.make_node(name, inputs, [output], domain=domain, **attributes))
        return output

    def tensor(self, name: str, array: NDArray[Any] | None = None) -> str:
        self.tensors.append(numpy_helper.from_array(self.parameters[name] if array is None else array, name))
        return name

    def quantised(self, name: str, limit: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
        matrix = self.parameters[name]
        scale = np.abs(matrix).max(axis=1).clip(min=1e-9) / limit
        # Training that goes on from 8-bit weights moves most by under half a step, and rounding to the
        # nearest would undo it. Rounding up or down by chance keeps it on average.
        chance = np.random.default_rng(len(self.tensors)).uniform(0.001, 0.999, matrix.shape)
        return np.floor(matrix / scale[:, None] + chance).astype(np.int8), scale

    def linear(self, value: str, layer: str) -> str:
        matrix, scale = self.quantised(f"{layer}.weight", _MATRIX_RANGE)
        return self.op(
            "com.microsoft.DynamicQuantizeMatMul",
            value,
            self.tensor(f"{layer}.weight.transposed", matrix.T),
            self.tensor(f"{layer}.weight.scale", scale),
            "",
            self.tensor(f"{layer}.bias"),
        )

    def add_and_norm(self, value: str, other: str, layer: str, epsilon: float) -> str:
        scale, shift = self.tensor(f"{layer}.LayerNorm.weight"), self.tensor(f"{layer}.LayerNorm.bias")
        return self.op("LayerNormalization", self.op("Add", value, other), scale, shift, epsilon=epsilon)


def export(network: Network, tokenizer: Tokenizer, texts: Sequence[str], folder: Path) -> None:
    pruned, old_ids = prune(tokenizer, texts)
    config = network.roberta.config
    graph = _Graph({name: tensor.cpu().numpy() for name, tensor in network.state_dict().items()})
    graph.parameters[_WORDS] = graph.parameters[_WORDS][old_ids]
    op, epsilon = graph.op, config.layer_norm_eps

    table, scale = graph.quantised(_WORDS, 127)
    words = op("Cast", op("Gather", graph.tensor(_WORDS, table), "ids"), to=TensorProto.FLOAT)
    words = op("Mul", words, op("Gather", graph.tensor(f"{_WORDS}.scale", scale[:, None]), "ids"))
    # RoBERTa counts positions from just after its padding id.
    first = graph.tensor("first_position", np.array([PAD + 1]))
    end = op("Add", first, op("Shape", "ids", start=1))
    places = op("Slice", graph.tensor("roberta.embeddings.position_embeddings.weight"), first, end)
    places = op("Add", places, graph.tensor("roberta.embeddings.token_type_embeddings.weight"))
    hidden = graph.add_and_norm(words, places, "roberta.embeddings", epsilon)

    for index in range(config.num_hidden_layers):
        layer = f"roberta.encoder.layer.{index}"
        views = [graph.linear(hidden, f"{layer}.attention.self.{view}") for view in ("query", "key", "value")]
        attended = op("com.microsoft.MultiHeadAttention", *views, num_heads=config.num_attention_heads)
        attended = graph.linear(attended, f"{layer}.attention.output.dense")
        hidden = graph.add_and_norm(attended, hidden, f"{layer}.attention.output", epsilon)
        expanded = op("com.microsoft.Gelu", graph.linear(hidden, f"{layer}.intermediate.dense"))
        narrowed = graph.linear(expanded, f"{layer}.output.dense")
        hidden = graph.add_and_norm(narrowed, hidden, f"{layer}.output", epsilon)

    pooled = op("ReduceMean", hidden, axes=[1], keepdims=0)
    logits = op("Gemm", pooled, graph.tensor("head.weight"), graph.tensor("head.bias"), transB=1)
    inputs = [helper.make_tensor_value_info("ids", TensorProto.INT64, [1, "tokens"])]
    outputs = [helper.make_tensor_value_info(logits, TensorProto.FLOAT, None)]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "unshill", inputs, outputs, graph.tensors),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)],
        ir_version=9,
    )
    helper.set_model_props(
        model, {"config": json.dumps(config.to_diff_dict() | {"vocab_size": len(old_ids)})}
    )
    onnx.save(model, folder / "transformer.onnx")
    pruned.save(str(folder / "tokenizer.json"), pretty=False)
