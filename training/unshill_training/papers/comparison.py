"""Turns what the user asked for into trials, and runs them."""

import shutil
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import click

from unshill.tables import ReadOptions
from unshill_training.papers import datasets, own_files, trained_models
from unshill_training.papers.catalogue import OURS, PAPER_OF, TRANSFORMERS
from unshill_training.papers.datasets import DataSet
from unshill_training.papers.results import BeyondSalminen, Result, measure
from unshill_training.papers.studies import STUDIES, plan_study
from unshill_training.papers.trials import Trial, plan

_USUAL_SETS = ("salminen", "ott", "yelp-filter")
_STUDY_SET = "salminen-dev"
_DIGITS = 5


@dataclass(frozen=True)
class Request:
    data: Path | None
    sets: Sequence[str]
    models: Sequence[str]
    studies: Sequence[str]
    steps: tuple[str, ...] | None
    full: bool
    reading: ReadOptions
    label_column: str | None
    work: Path

    def data_set(self, name: str) -> DataSet:
        if name in datasets.NAMED and self.data:
            return datasets.NAMED[name](self.data)
        if Path(name).is_dir():
            return own_files.yelpzip(Path(name))
        if Path(name).is_file():
            return own_files.labelled_file(Path(name), self.reading, self.label_column)
        if name in datasets.NAMED:
            raise click.UsageError(f"{name} needs --data DIR. For your own file, give --on FILE.")
        raise click.UsageError(f"{name} is neither a file nor one of {', '.join(datasets.NAMED)}.")

    def trials(self, data: DataSet, names: Iterable[str]) -> list[Trial]:
        return [plan(name, data, self.work, self.steps, self.full) for name in names]


def _model_names(chosen: Sequence[str]) -> list[str]:
    names = []
    for wanted in chosen:
        found = [name for name, paper in PAPER_OF.items() if wanted.lower() in (name, paper.lower(), "all")]
        if not found:
            papers = ", ".join(dict.fromkeys(PAPER_OF.values()))
            raise click.UsageError(f"No model {wanted!r}. Models: {', '.join(PAPER_OF)}. Papers: {papers}.")
        names += found
    return list(dict.fromkeys(names))


def requested(request: Request) -> list[Trial]:
    if unknown := set(request.studies) - set(STUDIES):
        raise click.UsageError(f"No study {unknown.pop()!r}. Studies: {', '.join(STUDIES)}.")
    names = _model_names(request.models)
    if not names and not request.studies:
        names = [name for name in PAPER_OF if name not in {*TRANSFORMERS, OURS}]
    wanted = dict.fromkeys(request.sets or ((_STUDY_SET,) if request.studies else _USUAL_SETS))
    sets = [request.data_set(name) for name in wanted]
    if len({data.name for data in sets}) < len(sets):
        raise click.UsageError("Two of the files have the same name. Rename one.")
    trials = [trial for data in sets for trial in request.trials(data, names)]
    return trials + [
        t for study in request.studies for data in sets for t in plan_study(study, data, request.work)
    ]


def published(request: Request) -> list[Trial]:
    data_set = cache(request.data_set)
    small = [name for name in PAPER_OF if name != "shipped"]
    models = {
        "salminen": [name for name in PAPER_OF if name != "roberta-frozen"],
        "salminen-trimmed": ["nbsvm", "bilstm", "roberta", "own-ngrams", OURS],
        "ott": small,
        "yelp-filter": small,
    }
    studies = [(study, _STUDY_SET) for study in STUDIES]
    trials = [trial for name, names in models.items() for trial in request.trials(data_set(name), names)]
    return trials + [
        trial for study, name in studies for trial in plan_study(study, data_set(name), request.work)
    ]


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_rounded(inner) for inner in value]
    return round(value, _DIGITS) if isinstance(value, float) else value


def run(request: Request, trials: Sequence[Trial], afresh: bool) -> list[Result]:
    # Models hold words from the user's file.
    request.work.mkdir(mode=0o700, parents=True, exist_ok=True)
    for folder in {run.folder for trial in trials for run in trial.runs if afresh and run.folder.exists()}:
        shutil.rmtree(folder)
    beyond, results = cache(BeyondSalminen), []
    for trial in trials:
        try:
            result = measure(trial)
        except (ValueError, RuntimeError, OSError) as error:  # such as no word that recurs, or no network
            raise click.ClickException(
                f"{trial.name} could not be trained on {trial.data.name}: {error}\n"
                "Finished runs are kept. Choose other models with --model."
            ) from error
        if not trial.study:
            trained_models.add(request.work, result, [run.model_file for run in trial.runs])
            if request.data and trial.data.name == "salminen":
                result |= beyond(request.data).measure(trial)
        results.append(_rounded(result))
    return results
