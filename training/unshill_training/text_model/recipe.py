"""From the data sets to the shipped weights. Every slow stage leaves a file, so a second run resumes."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click
import numpy as np

from unshill.core.arrays import Floats
from unshill.core.text import digest
from unshill.models.svm import Svm
from unshill.models.transformer import Transformer
from unshill_training.text_model import choose_rows, distil, finetune
from unshill_training.text_model.calibrate import calibrate, calibration_rows
from unshill_training.text_model.choose_rows import Round
from unshill_training.text_model.corpus import Corpus, Row
from unshill_training.text_model.export import export
from unshill_training.text_model.write_protected_people import write_protected_people

_SCORED_AT_ONCE = 2000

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
)


def run(corpus: Corpus, base: str, share: float, work: Path, out: Path) -> None:
    """`share` scales every round, for a quick trial."""
    for folder in (work, out):
        folder.mkdir(parents=True, exist_ok=True)
    network, tokenizer = finetune.load_base(base)
    for number, step in enumerate(ROUNDS, 1):
        finished = work / f"round-{number}.safetensors"
        if not finished.exists():
            click.echo(f"Round {number} of {len(ROUNDS)}", err=True)
            rows = choose_rows.choose(corpus.train, replace(step, rows=round(step.rows * share)), seed=number)
            unfinished = finished.with_suffix(".unfinished")
            finetune.train_round(network, tokenizer, rows, step.learning_rate, unfinished)
            unfinished.replace(finished)
        finetune.restore(network, finished)
    export(network, tokenizer, [row.text for row in corpus.train], out)

    click.echo("Distilling", err=True)
    teacher = Transformer(out, gpu=None)
    saved = work / f"scores-{_fingerprint(out / 'transformer.onnx')}"
    pool = distil.choose_pool(corpus)
    svm = distil.train_student(corpus.train, pool, _teacher_scores(teacher, pool, saved))
    svm.save(out / "svm.npz")

    click.echo("Calibrating", err=True)
    svm = Svm.load(out / "svm.npz")  # as shipped, in half precision
    rows, strangers = calibration_rows(corpus)
    margins = svm.margins(svm.vocabulary.read([row.text for row in rows]))
    version = _fingerprint(out / "transformer.onnx", out / "svm.npz")
    calibration = calibrate(rows, strangers, margins, _teacher_scores(teacher, rows, saved), version)
    (out / "calibration.json").write_text(calibration.model_dump_json(indent=2) + "\n", encoding="utf-8")
    write_protected_people(
        [row for row, stranger in zip(rows, strangers, strict=True) if row.human and not stranger], out
    )


def _fingerprint(*files: Path) -> str:
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]


def _teacher_scores(teacher: Transformer, rows: Sequence[Row], saved: Path) -> Floats:
    saved.mkdir(exist_ok=True)
    parts = []
    for start in range(0, len(rows), _SCORED_AT_ONCE):
        texts = [row.text for row in rows[start : start + _SCORED_AT_ONCE]]
        part = saved / f"{digest(' '.join(texts))}.npy"
        if not part.exists():
            np.save(part, teacher.score(texts))
        parts.append(np.load(part))
    return np.concatenate(parts)
