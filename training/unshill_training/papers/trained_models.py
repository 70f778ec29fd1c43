"""The models that a user has trained, and their opinions of one review."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import Any

from unshill.core.reviews import Review
from unshill.core.text import digest
from unshill.local.home import write_private

FOLDER = "compare"


def add(work: Path, result: dict[str, Any], files: list[Path]) -> None:
    """Replaces the model of that name that was trained on a data set of that name."""
    facts = {key: result[key] for key in ("model", "data", "accuracy", "majority_accuracy")}
    path = work / f"trained-{digest(ascii((result['model'], result['data'])))}.json"
    write_private(path, json.dumps(facts | {"files": [str(file.relative_to(work)) for file in files]}))


def trained(work: Path) -> list[dict[str, Any]]:
    found = [json.loads(path.read_bytes()) for path in work.glob("trained-*.json")]
    return sorted(found, key=lambda facts: (facts["data"], -facts["accuracy"], facts["model"]))


def opinions(work: Path, text: str, data: str | None) -> Iterator[dict[str, Any]]:
    @cache
    def score(file: str) -> float:
        from unshill_training.papers.model import load

        return float(load(work / file).score([Review(text=text)])[0])

    for facts in trained(work):
        files = facts.pop("files")
        if data not in (None, facts["data"]):
            continue
        try:
            yield facts | {"score": fmean(map(score, files))}
        except Exception as error:  # a model from other library versions can fail in any way
            yield facts | {"error": f"It could not be run ({error}). Train it again with --afresh."}
