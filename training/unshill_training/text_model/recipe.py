"""From the data sets to the shipped weights. Every slow stage leaves a file, so a second run resumes."""

import hashlib
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from unshill.models.svm import Svm
from unshill.models.transformer import Transformer
from unshill_training.saved_scores import saved
from unshill_training.text_model import choose_rows, distil, finetune
from unshill_training.text_model.calibrate import calibrate, calibration_rows
from unshill_training.text_model.choose_rows import LATER_EMPHASIS, Round
from unshill_training.text_model.corpus import Corpus
from unshill_training.text_model.export import export
from unshill_training.text_model.write_protected_people import write_protected_people

# A source's emphasis in each round. Machine sources join in turn, so that a round can be judged on new ones.
_EMPHASIS = {
    "beauty-groq": (0, 1, 1, 1),
    "mirrors-hard": (0, 1, 3, 3),
    "mirrors-random": (0, 0, 5, 4),
    "small-models": (0, 0, 0.5, 1),
    "mirrors-late": (0, 0, 0, 5),
    "commissioned": (1, 1, 1, 2),
    "modern-amazon": (1, 1, 0.7, 0.7),
    "salminen": (1, 1, 1.5, 1.5),
    "yelp-2014-restaurants": (1, 1, 1.5, 2),
    "yelp-open-categories": (1, 1, 2, 2),
}
_IN_ROUND = [{source: factors[index] for source, factors in _EMPHASIS.items()} for index in range(4)]
ROUNDS = (
    Round(30_000, 6e-5, people_per_machine=1.3, emphasis=_IN_ROUND[0]),
    Round(32_000, 5e-5, people_per_machine=1.3, emphasis=_IN_ROUND[1]),
    Round(50_000, 5e-5, people_per_machine=2, emphasis=_IN_ROUND[2]),
    Round(40_000, 3.5e-5, people_per_machine=2, emphasis=_IN_ROUND[3], with_excerpts=True),
    Round(19_500, 3.5e-5, people_per_machine=1.5, emphasis=LATER_EMPHASIS, later=True, frozen_layers=2),
)


def run(corpus: Corpus, base: str, share: float, work: Path, out: Path) -> None:
    """`share` scales every round, for a quick trial. A trained `base` gets only the later rounds."""
    for folder in (work, out):
        folder.mkdir(parents=True, exist_ok=True)
    network, tokenizer = finetune.load_base(base)
    for number, step in enumerate(ROUNDS, 1):
        if finetune.is_trained(base) and not step.later:
            continue
        choose = partial(
            choose_rows.choose, corpus.train, replace(step, rows=round(step.rows * share)), number
        )
        finetune.freeze(network, step.frozen_layers)
        finetune.train_once(network, tokenizer, choose, step.learning_rate, work, number)
    export(network, tokenizer, [row.text for row in corpus.train], out)

    click.echo("Distilling", err=True)
    scores = work / f"scores-{fingerprint(out / 'transformer.onnx')}"
    on_cpu = saved(Transformer(out, gpu=None).score, scores / "cpu")
    pool = distil.choose_pool(corpus)
    distil.train_student(corpus.train, pool, on_cpu([row.text for row in pool])).save(out / "svm.npz")

    click.echo("Calibrating", err=True)
    svm = Svm.load(out / "svm.npz")  # as shipped, in half precision
    on_gpu = saved(Transformer(out, gpu=network.head.weight.device.type).score, scores / "gpu")
    version = fingerprint(out / "transformer.onnx", out / "svm.npz")
    calibration = calibrate(calibration_rows(corpus), svm, on_cpu, on_gpu, version)
    (out / "calibration.json").write_text(calibration.model_dump_json() + "\n", encoding="utf-8")
    write_protected_people(corpus.dev, out)


def fingerprint(*files: Path) -> str:
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]
