"""Scores are made up, relative to the thresholds, so that nothing here depends on the weights."""

import dataclasses
import random

import numpy as np
import pytest

from unshill.learning.examples import Example
from unshill.learning.features import marks
from unshill.learning.fit import learn
from unshill.learning.layer import MOST_LOWERED, MOST_RAISED, LearningError
from unshill.learning.protected_people import ProtectedPeople
from unshill.models.detector import Detector

SHIPPED = Detector("svm")
STANDARD, KEEN, CAUTIOUS = (SHIPPED.threshold(level) for level in ("standard", "keen", "cautious"))
WORDS = [word for word in SHIPPED.svm.vocabulary.words[:600] if word.isalpha()]
BOT_WORDS, PEOPLES_WORDS = WORDS[:60], WORDS[60:]
NEAR_MISS = STANDARD - 0.3


def texts(words, count, seed=0):
    chance = random.Random(seed)
    return [" ".join(chance.sample(words, 25)) for _ in range(count)]


def scored(group, label, log_odds, predates_ai=False):
    return {Example(text, label, predates_ai): log_odds for text in group}


def guard_of(group, log_odds=KEEN - 0.5):
    return ProtectedPeople(
        SHIPPED.calibration.version,
        marks(SHIPPED.svm.vocabulary, group),
        {"svm": np.full(len(group), log_odds)},
    )


GUARD = guard_of(texts(PEOPLES_WORDS, 400, seed=9))
BOTS = scored(texts(BOT_WORDS, 40), "ai", NEAR_MISS)


def learned(examples, guard=GUARD):
    return learn(list(examples), {each.text: odds for each, odds in examples.items()}, SHIPPED, "svm", guard)


def after(layer, group, log_odds):
    return layer.adjusted(np.full(len(group), log_odds), marks(SHIPPED.svm.vocabulary, group))


def test_labels_teach_it_to_catch_more_of_the_same_kind():
    layer, report = learned(BOTS)
    caught = report.comparisons[0]
    assert report.outcome == "accepted"
    assert caught.flagged["standard"] == (0, caught.reviews)
    assert (report.taught + report.held_out, report.held_out) == (40, caught.reviews)
    assert (after(layer, texts(BOT_WORDS, 20, seed=1), NEAR_MISS) >= STANDARD).all()
    assert (after(layer, texts(PEOPLES_WORDS, 20, seed=1), KEEN - 0.5) < KEEN).all()


def test_the_rows_that_check_a_layer_do_not_shape_it():
    people = texts(PEOPLES_WORDS, 400, seed=9)
    people[1::2] = texts(BOT_WORDS, 200, seed=2)
    held_out = {each: odds for each, odds in scored(people[1::2], "human", KEEN).items() if each.held_out}
    layer, report = learned(BOTS | held_out, guard_of(people))
    # They can only weaken it, here as far as it goes.
    assert np.allclose(layer.weights, learned(BOTS)[0].weights / 4)
    assert report.outcome == "more_false_flags"


def test_a_rise_in_the_guard_set_alone_refuses_the_layer():
    people = texts(PEOPLES_WORDS, 400, seed=9)
    people[1] = texts(BOT_WORDS, 1, seed=2)[0]
    assert learned(BOTS, guard_of(people, KEEN - 0.5))[1].outcome == "more_false_flags"


@pytest.mark.parametrize(("label", "predates_ai"), [("human", False), ("not_fake", False), (None, True)])
def test_a_rise_among_the_users_own_people_refuses_the_layer(label, predates_ai):
    alike = scored(texts(BOT_WORDS, 30, seed=2), label, NEAR_MISS, predates_ai)
    held_out = {each: odds for each, odds in alike.items() if each.held_out}
    assert learned(BOTS | held_out)[1].outcome == "more_false_flags"


def test_a_layer_that_only_loses_catches_is_refused():
    group = texts(BOT_WORDS, 60)
    examples = scored([text for text in group if Example(text).held_out], "ai", STANDARD + 0.01)
    examples |= scored([text for text in group if not Example(text).held_out], "human", NEAR_MISS)
    assert learned(examples)[1].outcome == "no_better"


@pytest.mark.parametrize(
    ("label", "log_odds", "predates_ai", "teaches"),
    [
        ("fake", KEEN - 0.1, False, False),
        ("fake", CAUTIOUS, False, False),  # says why it was written, not who wrote it
        ("not_fake", NEAR_MISS, False, True),
        ("not_fake", STANDARD, False, False),  # may be an honest shopper's chatbot
        ("not_fake", CAUTIOUS, True, True),
        (None, CAUTIOUS + 5, False, False),
    ],
)
def test_which_corrections_teach(label, log_odds, predates_ai, teaches):
    layer, report = learned(scored(texts(BOT_WORDS, 20), label, log_odds, predates_ai))
    assert layer.weights.any() == teaches
    assert (report.outcome != "nothing_to_learn") == teaches


def test_self_training_uses_only_what_the_shipped_model_is_sure_of():
    doubtful = scored(texts(BOT_WORDS, 30, seed=3), None, NEAR_MISS)
    sure = scored(texts(BOT_WORDS, 5, seed=4), None, CAUTIOUS)
    layer, report = learned(BOTS | doubtful | sure)
    assert report.stored == 5
    assert layer.version != learned(BOTS)[0].version == learned(BOTS | doubtful)[0].version


def test_however_large_its_weights_a_layer_moves_scores_only_so_far():
    layer, group = learned(BOTS)[0], texts(BOT_WORDS, 3)
    raising, lowering = (
        dataclasses.replace(layer, weights=np.full_like(layer.weights, w)) for w in (99, -99)
    )
    assert after(raising, group, STANDARD) == pytest.approx(STANDARD + MOST_RAISED)
    assert after(lowering, group, STANDARD) == pytest.approx(STANDARD - MOST_LOWERED)
    settled = SHIPPED.calibration.settled_below - 0.01
    assert (after(raising, group, settled) == settled).all()


def test_a_guard_set_of_other_weights_is_refused():
    with pytest.raises(LearningError, match="does not belong"):
        learned(BOTS, dataclasses.replace(GUARD, model="older"))


def test_features_keep_neither_order_nor_rare_words():
    first, second = marks(SHIPPED.svm.vocabulary, ["it was not good, Zebrawood", "good it was, not not"])
    assert first.any()
    assert (first == second).all()


def test_the_shipped_guard_set_belongs_to_the_shipped_weights():
    guard = ProtectedPeople.load()
    assert guard.model == SHIPPED.calibration.version
    assert len(guard.marks) == len(guard.log_odds["svm"]) == len(guard.log_odds["transformer"]) >= 2000
