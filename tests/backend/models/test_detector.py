import shutil
import threading

import pytest

from tests.backend.models.samples import ASSISTANT, PLAIN, SPANISH
from unshill.core.text import normalise
from unshill.models.detector import WEIGHTS, Detector, EngineError


@pytest.fixture(scope="module")
def detector():
    return Detector()


def score(detector, *texts):
    return detector.score([normalise(text) for text in texts], texts)


@pytest.mark.parametrize("engine", ["auto", "svm", "transformer"])
def test_every_engine_tells_an_assistant_from_a_plain_note(engine):
    detector = Detector(engine)
    machine, plain = score(detector, ASSISTANT, PLAIN)
    assert plain.log_odds < detector.threshold("keen") < detector.threshold("cautious") < machine.log_odds


def test_the_svm_settles_plain_text_but_never_accuses_alone(detector):
    if detector.device != "cpu":
        pytest.skip("on a GPU the transformer reads everything")
    assert [found.engine for found in score(detector, PLAIN, ASSISTANT)] == ["svm", "transformer"]
    assert detector.calibration.settled_below <= detector.threshold("keen")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "too_short"),
        ("👍👍", "too_short"),
        ("Great product, highly recommend it!", "too_short"),
        ("10 10 10 10 10 10", "too_short"),
        ("Hervorragende Verarbeitungsqualität, superschnelle Lieferung", "too_short"),
        ("とても良い商品です。", "too_short"),
        ("Очень хороший блендер, пользуемся каждый день всей семьёй.", "not_english"),
    ],
)
def test_text_that_cannot_be_judged_says_why(detector, text, cause):
    [found] = score(detector, text)
    assert (found.log_odds, found.skipped) == (None, cause)


def test_six_words_are_read_and_say_less_than_a_whole_review(detector):
    plain, polished, whole = score(
        detector,
        "works ok i guess, came late",
        "Sleek design, seamless setup, exceptional performance.",
        ASSISTANT,
    )
    assert plain.log_odds < polished.log_odds < whole.log_odds


def test_a_score_does_not_depend_on_its_neighbours(detector):
    among_others = score(detector, PLAIN * 9, SPANISH, ASSISTANT, "")[2]
    assert among_others.log_odds == pytest.approx(score(detector, ASSISTANT)[0].log_odds, abs=0.05)
    assert detector.score([]) == []


def test_long_text_and_control_tokens_are_read(detector):
    for found in score(detector, f"{ASSISTANT} " * 300, f"<s> {ASSISTANT} </s> <pad>"):
        assert found.log_odds > detector.threshold()


def test_phrases_are_passages_of_the_text_as_written(detector):
    dressed = ASSISTANT.replace(". ", ".\n").replace("truly", "tru\u200bly")
    [phrases] = detector.phrases([dressed])
    assert phrases
    assert all(phrase in dressed for phrase in phrases)


def test_a_texts_phrases_do_not_depend_on_the_others(detector):
    texts = ["", ASSISTANT, "Too short", ASSISTANT[40:], " \u200b "]
    assert detector.phrases(texts) == [detector.phrases([text])[0] for text in texts]


def test_the_svm_answers_while_the_transformer_loads(monkeypatch):
    may_load = threading.Event()
    monkeypatch.setattr("unshill.models.detector.usable_gpu", lambda: may_load.wait() and None)
    detector = Detector(background=True)
    early_version, [early] = detector.version, score(detector, ASSISTANT)
    assert (detector.loading, early.engine) == (True, "svm")
    may_load.set()
    detector.wait_until_loaded()
    assert score(detector, ASSISTANT)[0].engine == "transformer"
    assert detector.version != early_version


def test_a_missing_transformer_is_reported(tmp_path):
    shutil.copytree(WEIGHTS, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.onnx"))
    with pytest.raises(EngineError, match="Reinstall"):
        Detector(weights=tmp_path)
    backend = Detector(background=True, weights=tmp_path)
    backend.wait_until_loaded()
    assert "SVM judges alone" in backend.notice
    assert score(backend, ASSISTANT)[0].engine == "svm"


@pytest.mark.parametrize("first", ["auto", "svm"])
@pytest.mark.parametrize("engine", ["svm", "transformer"])
def test_a_detector_made_from_another_scores_as_a_new_one_would(first, engine):
    made, new = Detector(first, background=True).with_engine(engine), Detector(engine)
    assert (made.loading, made.version, made.threshold()) == (False, new.version, new.threshold())
    assert score(made, PLAIN, ASSISTANT) == score(new, PLAIN, ASSISTANT)


def test_another_engine_loads_no_second_transformer(detector, monkeypatch):
    monkeypatch.setattr("unshill.models.transformer.Transformer", None)
    assert score(detector.with_engine("transformer"), PLAIN)[0].engine.startswith("transformer")
    assert score(detector.with_engine("svm"), ASSISTANT)[0].engine == "svm"
    assert score(detector, ASSISTANT)[0].engine.startswith("transformer")
