"""A made-up data folder and a tiny untrained RoBERTa, so that the whole recipe runs in seconds."""

import gzip
import json
import random

import torch
from click.testing import CliRunner
from tokenizers import ByteLevelBPETokenizer
from tokenizers.processors import RobertaProcessing
from transformers import PreTrainedTokenizerFast, RobertaConfig, RobertaForSequenceClassification

from unshill_training.cli import main

SHARED = ["the", "a", "it", "is", "was", "and", "for", "my", "this", "kettle", "lamp", "room", "price", "box"]
OWN = {
    "human": ["kinda", "broke", "hubby", "junk", "ok", "dunno", "cheap", "sent"],
    "fresh": ["seamless", "elevate", "overall", "exceptional", "sleek", "delightful"],
    "gpt2": ["love", "reason", "gave", "stars", "bought", "son"],
}


def review(kind, chance, lengths=range(22, 61)):
    return " ".join(chance.choices(SHARED + 2 * OWN.get(kind, OWN["fresh"]), k=chance.choice(lengths))) + "."


def rows(chance, count, kind, source, lengths=range(22, 61)):
    label = {"label": "human"} if kind == "human" else {"label": "machine", "kind": kind, "generator": kind}
    common = {"source": source, "domain": "product", "split": "train", **label}
    return [{"text": review(kind, chance, lengths), **common} for _ in range(count)]


def of_every_length(chance, count, kind, source):
    bands = {
        range(22, 50): count,
        range(50, 61): count // 3,
        range(6, 12): count // 3,
        range(12, 20): count // 3,
    }
    return [row for lengths, many in bands.items() for row in rows(chance, many, kind, source, lengths)]


def write(path, records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress("\n".join(map(json.dumps, records)).encode()))


def make_data(folder):
    chance = random.Random(0)
    sources = [("human", name) for name in ("shop", "cafe", "inn", "amazon-pesticides")]
    sources += [("fresh", "bots"), ("fresh", "more-bots"), *[("gpt2", "salminen")] * 3]
    sources += [("fresh", "commissioned"), ("disguised", "commissioned"), ("rewrite", "rewrites")]
    for split, count in {"train": 60, "dev": 15, "test": 10, "test-unseen": 10, "test-unseen-2": 5}.items():
        records = [row for kind, source in sources for row in of_every_length(chance, count, kind, source)]
        write(folder / "authorship" / f"{split}.jsonl.gz", records)
    more = [("human", "airbnb"), ("human", "opentable"), ("fresh", "new-bots"), ("polished", "tidied")]
    records = [row for kind, source in more for row in of_every_length(chance, 60, kind, source)]
    write(folder / "authorship" / "more-train.jsonl.gz", records)
    for name in ("li2014", "yelp-filter/text", "wild", "other-languages"):
        write(folder / f"{name}.jsonl.gz", rows(chance, 20, "human", name))
    write(folder / "salminen.jsonl.gz", rows(chance, 40, "human", "s") + rows(chance, 40, "gpt2", "s"))


def make_base(folder):
    chance = random.Random(1)
    tokenizer = ByteLevelBPETokenizer()
    texts = [review(kind, chance) for kind in OWN for _ in range(50)]
    tokenizer.train_from_iterator(texts, 600, special_tokens=["<s>", "<pad>", "</s>", "<unk>"])
    tokenizer.post_processor = RobertaProcessing(("</s>", 2), ("<s>", 0))
    PreTrainedTokenizerFast(tokenizer_object=tokenizer._tokenizer, pad_token="<pad>").save_pretrained(folder)
    torch.manual_seed(0)
    RobertaForSequenceClassification(tiny_shape(tokenizer.get_vocab_size())).save_pretrained(folder)


def tiny_shape(tokens):
    return RobertaConfig(
        vocab_size=tokens,
        hidden_size=32,
        intermediate_size=64,
        num_hidden_layers=2,
        num_attention_heads=2,
        type_vocab_size=1,
    )


def run(*arguments):
    result = CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output
