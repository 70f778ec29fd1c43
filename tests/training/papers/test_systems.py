"""Each system on a tiny made-up set."""

import copy

import numpy as np
import pytest
import torch
from sklearn.svm import LinearSVC

from unshill.core.reviews import Review
from unshill_training.papers import datasets, model, neural
from unshill_training.papers.catalogue import ENTRIES, OURS
from unshill_training.papers.preprocess import clean
from unshill_training.papers.pretrained import AsPublished, tokenizer_of
from unshill_training.papers.trials import changed, plan

pytestmark = pytest.mark.usefixtures("tiny_catalogue")
UNTRAINED = {"rules", "gpt2-detector", "shipped"}
ODD = [Review(text=text) for text in ("", "!!!", "the", "İİİ don't 你好", "word " * 3000)]


@pytest.mark.parametrize("name", [name for name in [*ENTRIES, OURS] if name not in UNTRAINED])
def test_it_learns_and_scores_alike_once_it_is_kept(name, data, tmp_path):
    trial = plan(name, datasets.salminen(data), tmp_path, None, full=True)
    assert np.mean((trial.scores > 0) == trial.truth) >= 0.85

    # In other company, too: a score must not depend on its batch.
    again = trial.scores_of([trial.data.reviews[row] for row in trial.tested[:5]] + ODD)
    assert again[:5] == pytest.approx(trial.scores[:5], abs=0.1)
    assert np.isfinite(again).all()


def test_two_of_the_three_rules_must_agree():
    reviews = [
        Review(text="Best ever, perfect, amazing"),  # short, and three keywords
        Review(text="Excellent.", rating=2),  # short, and at odds with its stars
        Review(text="Excellent.", rating=5),
        Review(text="the best and most amazing kettle, a perfect fit for the shelf that we have"),
    ]
    assert list(ENTRIES["rules"].model.score(reviews) > 0) == [True, True, False, False]


def test_a_published_detector_is_used_as_it_is_with_fake_as_its_first_label(data, base, tmp_path):
    salminen, taught = datasets.salminen(data), copy.deepcopy(ENTRIES["roberta"].model)
    taught.fit(salminen.reviews, salminen.fake, tmp_path / "checkpoint")
    taught.system.network.model.save_pretrained(tmp_path)
    tokenizer_of(base).save_pretrained(tmp_path)
    published = model.Model(AsPublished(base=str(tmp_path)))
    published.fit(salminen.reviews, ~salminen.fake, tmp_path / "checkpoint")
    assert np.mean((published.score(salminen.reviews) > 0) == salminen.fake) >= 0.85


@pytest.mark.parametrize(("self_training", "last"), [(False, [5, 5]), (True, [15, 15])])
def test_self_training_starts_from_its_few_labels(data, tmp_path, monkeypatch, self_training, last):
    taught, fit = [], LinearSVC.fit
    monkeypatch.setattr(LinearSVC, "fit", lambda svm, x, y: (taught.append(np.bincount(y)), fit(svm, x, y)))
    salminen = datasets.salminen(data)
    few = changed(ENTRIES["self-training"].model, labels=10, self_training=self_training)
    few.fit(salminen.reviews, salminen.fake, tmp_path)
    assert (list(taught[0]), list(taught[-1])) == ([5, 5], last)


def test_an_interrupted_network_goes_on_from_its_checkpoint(data, tmp_path, monkeypatch):
    salminen, checkpoint = datasets.salminen(data), tmp_path / "checkpoint.safetensors"
    steps, step = [], torch.optim.Adam.step

    def counted(optimiser):
        steps.append(None)
        if len(steps) == 61:
            raise KeyboardInterrupt
        step(optimiser)

    monkeypatch.setattr(neural, "CHECKPOINT_SECONDS", -1)
    monkeypatch.setattr(torch.optim.Adam, "step", counted)
    with pytest.raises(KeyboardInterrupt):
        copy.deepcopy(ENTRIES["roberta"].model).fit(salminen.reviews, salminen.fake, checkpoint)
    resumed = copy.deepcopy(ENTRIES["roberta"].model)
    curve = resumed.fit(salminen.reviews, salminen.fake, checkpoint)
    assert curve.earlier_seconds > 0
    assert curve.training[0][0] < 1
    assert len(steps) == 4 * 200 // 8 + 1
    assert np.mean((resumed.score(salminen.reviews) > 0) == salminen.fake) >= 0.85


def test_a_kept_model_cannot_name_other_code(tmp_path):
    model.Model(copy.deepcopy).save(tmp_path / "model.skops")
    with pytest.raises(TypeError, match="Untrusted"):
        model.load(tmp_path / "model.skops")


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ((), "The mice weren't running!"),
        (("contractions",), "the mice were not running!"),
        (("letters",), "the mice weren't running"),
        (("contractions", "letters", "stop-words"), "mice running"),
        (("contractions", "lemmas"), "the mouse be not run !"),
        (("contractions", "letters", "stems"), "the mice were not run"),
    ],
)
def test_each_step_of_preprocessing(steps, expected):
    assert clean("The mice weren't running!", steps) == expected
