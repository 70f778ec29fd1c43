"""Calibration on made-up scores, whose true rates are known."""

import random
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.special import expit

from unshill_training.text_model.calibrate import FALSE_FLAGS, calibrate
from unshill_training.text_model.corpus import Row

LENGTHS = (8, 15, 30, 80)
GPU_DRIFT = 1.0


def rows(source, kind, count, centre, words):
    """A text begins with the score that the stand-in models give it."""
    chance = random.Random(f"{source}{words}")
    texts = (f"{chance.gauss(centre, 1)}{' word' * (words - 1)}" for _ in range(count))
    return [Row(text, kind, source, "", "", words) for text in texts]


def raw(texts):
    return np.array([[float(text.split()[0])] * 2 for text in texts])


def world(words):
    apart = 2 if words < 20 else 4
    people = rows("plain", "human", 6000, 0, words) + rows("polite", "human", 1000, 1, words)
    return people + rows("bots", "fresh", 500, apart, words) + rows("old", "gpt2", 200, apart, words)


@pytest.fixture(scope="module")
def calibration():
    svm = SimpleNamespace(vocabulary=SimpleNamespace(read=raw), margins=lambda scores: scores)
    every = [row for words in LENGTHS for row in world(words)]
    return calibrate(every, svm, raw, lambda texts: raw(texts) + GPU_DRIFT, "test")


def log_odds(scale, chosen, drift=0):
    scores = raw([row.text for row in chosen])
    return scale.log_odds(np.array([row.words for row in chosen]), scores, scores + drift)


@pytest.mark.parametrize("words", LENGTHS)
@pytest.mark.parametrize(("engine", "drift"), [("on_cpu", 0), ("on_gpu", GPU_DRIFT)])
def test_one_threshold_holds_the_rate_at_every_length_with_sources_counting_alike(
    calibration, words, engine, drift
):
    sources = [[row for row in world(words) if row.source == name] for name in ("plain", "polite")]
    scores = [log_odds(getattr(calibration, engine), source, drift) for source in sources]
    for level, allowed in FALSE_FLAGS.items():
        assert np.mean([(each >= calibration.thresholds[level]).mean() for each in scores]) <= allowed


def test_probabilities_average_out_to_the_live_rate_and_a_short_text_says_less(calibration):
    def mean(source, words):
        return expit(
            log_odds(calibration.on_cpu, [row for row in world(words) if row.source == source])
        ).mean()

    for words in LENGTHS:
        overall = 0.475 * (mean("plain", words) + mean("polite", words)) + 0.05 * mean("bots", words)
        assert overall == pytest.approx(0.05, abs=0.015)
    assert mean("bots", 8) < mean("bots", 80) - 0.2
