import random

import numpy as np
import pytest

from tests.backend.server.helpers import ASSISTANT, PLAIN
from unshill.core.text import normalise
from unshill.learning.protected_people import FILE_NAME, ProtectedPeople
from unshill.models.detector import WEIGHTS, Detector
from unshill_training.personal import experiment
from unshill_training.text_model.corpus import Row
from unshill_training.text_model.write_protected_people import write_protected_people


def rows(kind, source, count):
    """Told apart by their last words, because fingerprints ignore digits."""
    chance, bodies = random.Random(source), PLAIN if kind == "human" else [ASSISTANT]
    texts = (f"{chance.choice(bodies)} {' '.join(chance.sample(PLAIN[1].split(), 6))}" for _ in range(count))
    return [Row(normalise(text), kind, source, "product", "", 30) for text in texts]


def test_a_guard_set_from_a_few_rows_holds_scores_and_no_text(tmp_path, monkeypatch):
    monkeypatch.setattr(
        "unshill_training.text_model.write_protected_people.Detector",
        lambda engine, weights: Detector(engine),
    )
    people = rows("human", "shop", 24)
    write_protected_people([*people, people[0], Row("Fine", "human", "shop", "", "", 1)], tmp_path)
    guard = ProtectedPeople.load(tmp_path)
    scores = [score.log_odds for score in Detector("svm").score([row.text for row in people])]
    assert guard.log_odds["svm"] == pytest.approx(sorted(scores, reverse=True))
    assert np.isfinite(guard.log_odds["transformer"]).sum() == len(guard.marks) == 24
    with np.load(tmp_path / FILE_NAME) as arrays:
        assert [name for name in arrays if arrays[name].dtype.kind in "SU"] == ["model"]
    assert (WEIGHTS / FILE_NAME).stat().st_size < 2 * 2**20


def test_the_experiment_scores_each_text_once_and_reports_on_others_than_it_learns_from(monkeypatch):
    for name, value in {"_LABEL_COUNTS": (10,), "_WRONG": 3, "_SEEDS": 2}.items():
        monkeypatch.setattr(experiment, name, value)
    held_out = rows("fresh", "supplements-llama3", 30) + rows("human", "li2014", 60)
    texts = experiment.choose_texts(held_out, rows("fresh", "other", 20))
    assert not {*texts.machines, *texts.people} & {text for test in texts.tests for text in test}
    scored, score = [], Detector.score
    monkeypatch.setattr(
        Detector, "score", lambda self, new, *more: scored.extend(new) or score(self, new, *more)
    )
    lines = experiment.Experiment(texts, "svm").table().splitlines()
    assert len(scored) == len(set(scored))
    assert [" of 2 |" in line for line in lines[2:]] == [False] + [True] * 5
