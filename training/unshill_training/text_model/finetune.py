"""Fine-tunes the transformer for one round, resuming where an interrupted run stopped."""

import random
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import click
import torch
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from transformers import AutoTokenizer, RobertaModel

from unshill.models.network import Network, batches_by_length
from unshill.models.on_gpu import read_network
from unshill.models.token_windows import cut
from unshill_training.text_model.corpus import Row
from unshill_training.text_model.linear import concerns

_BATCH_TOKENS = 2048
_WARM_UP = 0.05
CHECKPOINT_SECONDS = 180


def is_trained(base: str) -> bool:
    """Whether it is a folder of Unshill's own weights, rather than a RoBERTa model."""
    return (Path(base) / "transformer.onnx").is_file()


def load_base(base: str, **shape: int) -> tuple[Network, Tokenizer]:
    """`shape` overrides a pretrained model's configuration."""
    if is_trained(base):
        network = read_network(Path(base) / "transformer.onnx")
        tokenizer = Tokenizer.from_file(str(Path(base) / "tokenizer.json"))
    else:
        # Dropout is slow on a CPU, and a round sees few rows twice.
        roberta = RobertaModel.from_pretrained(
            base, add_pooling_layer=False, hidden_dropout_prob=0, attention_probs_dropout_prob=0, **shape
        )
        torch.manual_seed(0)
        network = Network(roberta.config)
        network.roberta = roberta
        tokenizer = AutoTokenizer.from_pretrained(base).backend_tokenizer
    # Frozen, words that training never met stay comparable with those it did.
    network.roberta.embeddings.requires_grad_(False)
    if torch.cuda.is_available():
        network.cuda()
    else:
        # Faster than the fused kernel for short windows on a CPU.
        network.roberta.set_attn_implementation("eager")
    return network, tokenizer


def freeze(network: Network, layers: int) -> None:
    """Leaving the lowest two of six alone lets 40% more rows be read in the same time."""
    for index, layer in enumerate(network.roberta.encoder.layer):
        layer.requires_grad_(index >= layers)


def save(network: torch.nn.Module, path: Path, step: int = 0) -> None:
    unfinished = path.with_suffix(".part")
    save_file({**network.state_dict(), "step": torch.tensor(step)}, unfinished)
    unfinished.replace(path)


def restore(network: torch.nn.Module, path: Path) -> int:
    state = load_file(path)
    step = int(state.pop("step"))
    network.load_state_dict(state)
    return step


def mixed_precision(device: str) -> torch.autocast:
    """bfloat16 triples the speed where the processor has it, and is far slower where it has not."""
    native = device == "cuda" or bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.autocast(device, torch.bfloat16, enabled=native)


def train_once(
    network: Network,
    tokenizer: Tokenizer,
    choose: Callable[[], Sequence[Row]],
    peak_rate: float,
    work: Path,
    number: int,
) -> None:
    """Brings the network to the end of a round, from its checkpoint if an earlier run finished it."""
    finished = work / f"round-{number}.safetensors"
    if not finished.exists():
        click.echo(f"Round {number}", err=True)
        unfinished = finished.with_suffix(".unfinished")
        train_round(network, tokenizer, choose(), peak_rate, unfinished)
        unfinished.replace(finished)
    restore(network, finished)


def train_round(
    network: Network, tokenizer: Tokenizer, rows: Sequence[Row], peak_rate: float, checkpoint: Path
) -> None:
    chance = random.Random(len(rows))
    rows = chance.sample(rows, len(rows))
    windows = [chance.choice(options) for options in cut(tokenizer, [row.text for row in rows])]
    batches = list(batches_by_length(windows, _BATCH_TOKENS))
    chance.shuffle(batches)
    device = network.head.weight.device
    teaches = torch.tensor(concerns(rows)[:, : network.head.out_features], device=device)
    machine = torch.tensor([[float(not row.human)] for row in rows], device=device).expand_as(teaches)

    learning = [parameter for parameter in network.parameters() if parameter.requires_grad]
    optimiser = torch.optim.AdamW(learning, betas=(0.9, 0.98), fused=True)
    first = restore(network, checkpoint) if checkpoint.exists() else 0
    saved_at, losses = time.monotonic(), []
    for step in range(first, len(batches)):
        # The optimiser's state is not kept, so a resumed run warms up again.
        warmth = min(1, (step - first + 1) / (_WARM_UP * len(batches)))
        optimiser.param_groups[0]["lr"] = peak_rate * warmth * (1 - step / len(batches))
        batch = batches[step]
        with mixed_precision(device.type):
            logits = network([windows[index] for index in batch])
        loss = torch.nn.functional.binary_cross_entropy_with_logits(logits, machine[batch], teaches[batch])
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(learning, 1.0)
        optimiser.step()
        optimiser.zero_grad()
        losses.append(loss.item())
        if time.monotonic() - saved_at > CHECKPOINT_SECONDS:
            save(network, checkpoint, step + 1)
            click.echo(f"step {step + 1} of {len(batches)}, loss {sum(losses) / len(losses):.3f}", err=True)
            saved_at, losses = time.monotonic(), []
    save(network, checkpoint, len(batches))
