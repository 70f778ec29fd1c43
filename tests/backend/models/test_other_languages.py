"""The shipped weights of the other languages, on model-written reviews that training has not seen."""

import shutil

import pytest

from tests.backend.models.samples import ASSISTANT, OTHER_LANGUAGES, PLAIN
from unshill.core.text import normalise
from unshill.models.detector import WEIGHTS, Detector


def score(detector, *texts):
    return detector.score(list(map(normalise, texts)), texts)


@pytest.fixture(scope="module")
def detector():
    return Detector()


@pytest.mark.parametrize("language", OTHER_LANGUAGES)
def test_an_assistant_is_told_from_a_hasty_note_among_english_texts(detector, language):
    machine, _, note, english = score(
        detector, OTHER_LANGUAGES[language][0], PLAIN, OTHER_LANGUAGES[language][1], ASSISTANT
    )
    assert (machine.language, note.language, english.language) == (language, language, "en")
    # The note is a model's imitation too, and may be seen through, so only the order is sure.
    assert max(note.log_odds, detector.threshold()) < machine.log_odds
    assert machine.engine.startswith("transformer")
    assert english == score(detector, ASSISTANT)[0]


@pytest.mark.parametrize("language", OTHER_LANGUAGES)
def test_phrases_come_from_the_languages_own_model(detector, language):
    text = OTHER_LANGUAGES[language][0]
    own, english = detector.phrases([text, ASSISTANT])
    assert own and all(phrase in text and len(phrase) < len(text) / 3 for phrase in own)
    assert english == detector.phrases([ASSISTANT])[0]


def test_typography_makes_no_difference(detector):
    text = OTHER_LANGUAGES["fr"][0]
    dressed = text.replace("'", "’").replace(". ", " .\n").replace("é", "e\u0301").replace("mix", "mi\u200bx")
    assert score(detector, dressed) == score(detector, text)


def test_english_needs_none_of_their_weights_and_a_lost_transformer_is_reported(tmp_path):
    shutil.copytree(WEIGHTS, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.onnx"))
    shutil.copy(WEIGHTS / "transformer.onnx", tmp_path)
    detector = Detector(weights=tmp_path)
    version = detector.version
    score(detector, ASSISTANT, PLAIN)
    assert detector.notice is None and "svm" not in vars(detector.others)
    assert score(detector, OTHER_LANGUAGES["de"][0])[0].engine == "svm"
    assert "other languages did not load" in detector.notice and detector.version != version
