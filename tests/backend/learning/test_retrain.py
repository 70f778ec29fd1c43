import json
import shutil

import numpy as np
import pytest
from click.testing import CliRunner

from tests.backend.learning.helpers import CLEARING_FILE, GRUMBLES, PITCHES, labelled
from tests.backend.server.helpers import ASSISTANT, Backend, block, files_holding
from tests.browser.backend import Backend as Served
from tests.browser.backend import eventually
from unshill.cli import main
from unshill.core.text import normalise
from unshill.learning import retrain
from unshill.learning.features import BUCKETS
from unshill.learning.layer import MOST_LOWERED, Layer
from unshill.learning.personal import PersonalDetector
from unshill.local.home import Home
from unshill.local.settings import Settings
from unshill.models.detector import Detector


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("UNSHILL_HOME", str(tmp_path / "home"))
    return Home()


@pytest.fixture
def labels(tmp_path):
    (tmp_path / "labels.csv").write_text(CLEARING_FILE)
    return str(tmp_path / "labels.csv")


@pytest.fixture
def backend(tmp_path, home):
    home.prepare()
    Settings(engine="svm").save(home)
    started = Backend(tmp_path)
    yield started
    started.service.close()


def run(*arguments, **options):
    return CliRunner().invoke(main, arguments, catch_exceptions=False, **options)


def log_odds(detector):
    return detector.score([normalise(ASSISTANT)])[0].log_odds


def test_with_no_backend_and_no_history(home, labels):
    assert "nothing to learn" in run("retrain").stdout
    assert not home.layer.exists()
    result = run("retrain", "--labels", labels)
    assert (result.exit_code, result.stderr) == (0, "")
    assert "People in the guard set" in result.stdout
    assert "took effect" in result.stdout
    shipped = Detector()
    assert log_odds(PersonalDetector(shipped, home.layer)) < log_odds(shipped)


def test_a_running_backend_follows_the_command_line(backend, labels):
    engines = backend.service.engines
    shipped = engines.detector
    run("retrain", "--labels", labels)
    assert engines.detector.version != shipped.version
    assert log_odds(shipped) - MOST_LOWERED <= log_odds(engines.detector) < log_odds(shipped)
    assert log_odds(engines.alone("svm")) == log_odds(engines.detector)
    run("retrain", "--reset")
    assert engines.detector.version == shipped.version


def test_score_uses_the_layer_and_stores_nothing(home):
    def chance():
        text = "The kettle came on Tuesday and I have used it every day since then to make tea for us."
        return json.loads(run("score", "--json", "--engine", "svm", input=text).stdout)["ai_probability"]

    before = chance()
    home.prepare()
    Layer(Detector("svm").calibration.version, "svm", -99, np.ones(BUCKETS)).save(home.layer, "[]", "{}")
    assert chance() > before
    assert list(home.path.iterdir()) == [home.layer]


def test_the_svm_standing_in_is_not_adjusted(home, monkeypatch):
    monkeypatch.setattr(Detector, "_load", lambda *_: None)
    loading = Detector()
    home.prepare()
    Layer(loading.calibration.version, "transformer", -99, np.ones(BUCKETS)).save(home.layer, "[]", "{}")
    assert log_odds(PersonalDetector(loading, home.layer)) == log_odds(loading)


@pytest.mark.parametrize(
    ("fake", "outcome", "used"), [(False, "accepted", 14), (True, "nothing_to_learn", 0)]
)
def test_only_not_fake_teaches_and_cached_scores_are_used(backend, monkeypatch, fake, outcome, used):
    texts = (PITCHES if fake else GRUMBLES)[:14]
    backend.visit(
        [block(f"RMARKED{n}", text, date=f"May 1, {2025 if fake else 2021}") for n, text in enumerate(texts)]
    )
    for n in range(14):
        backend.correct(f"RMARKED{n}", fake)
    monkeypatch.setattr(Detector, "score", lambda *_: pytest.fail("scored again"))
    report = backend.ok("POST", "admin/learning")["report"]
    assert (report["outcome"], report["taught"] + report["held_out"]) == (outcome, used)


def released_layer(home, texts, predates_ai=False):
    """In format 1, as version 0.2 wrote it, for other weights."""
    labels = [{"text": normalise(text), "label": "human", "predates_ai": predates_ai} for text in texts]
    parts = {
        "about": {"model": "0412dd35d450", "family": "svm", "floor": -2.0},
        "labels": labels,
        "report": {"outcome": "accepted", "taught": len(texts)},
    }
    texts = {name: np.bytes_(json.dumps(part).encode()) for name, part in parts.items()}
    np.savez(home.layer, format=1, weights=np.full(512, -0.1), **texts)


def test_after_a_model_update_the_backend_fits_the_layer_again_by_itself(home):
    home.prepare()
    Settings(engine="svm").save(home)
    released_layer(home, GRUMBLES, predates_ai=True)
    assert "has been updated" in run("score", "--engine", "svm", input=ASSISTANT).stderr
    with Served(home.path) as served:
        eventually(lambda: not served.call("GET", "/api/v1/admin/learning")["unused_because"], 120)
        assert "+" in served.call("GET", "/api/v1/admin/overview")["model"]
    assert [example.text for example in retrain.kept_labels(home)] == list(map(normalise, GRUMBLES))


def test_a_layer_that_fails_its_new_fit_keeps_its_labels_and_is_not_tried_again(backend, home):
    shipped = backend.service.engines.detector
    released_layer(home, PITCHES)
    backend.service.learner.renew()
    status, detector = backend.ok("GET", "admin/learning"), backend.service.engines.detector
    assert "did not pass" in status["unused_because"]
    assert (status["labels"], status["report"]["outcome"]) == (len(PITCHES), "labels_look_wrong")
    assert (detector.version, detector.is_outdated) == (shipped.version, False)


def test_a_layer_is_not_used_with_another_engine(backend, home, labels):
    run("retrain", "--labels", labels)
    cascade = Detector()
    detector = PersonalDetector(cascade, home.layer)
    assert "another engine" in detector.notice
    assert (detector.version, log_odds(detector)) == (cascade.version, log_odds(cascade))


@pytest.mark.parametrize(("content", "message"), [(b"", "cannot be read"), (None, "another version")])
def test_an_unreadable_layer_is_named_and_not_used(backend, home, content, message):
    shipped = backend.service.engines.detector
    np.savez(home.layer, format=99) if content is None else home.layer.write_bytes(content)
    assert message in backend.ok("GET", "admin/learning")["unused_because"]
    assert backend.service.engines.detector.version == shipped.version
    assert backend.ok("POST", "admin/learning?name=a.csv", data=CLEARING_FILE)["unused_because"] is None


def test_a_bad_or_useless_file_leaves_the_layer_as_it_was(backend, home, labels):
    run("retrain", "--labels", labels)
    before = home.layer.read_bytes()
    refused = backend.admin.post("/api/v1/admin/learning?name=a.csv", data="text,label\na,maybe\n")
    assert (refused.status_code, "'maybe' is not known" in refused.json["error"]["message"]) == (422, True)
    too_short = backend.ok("POST", "admin/learning?name=a.csv", data="text,label\nFine,ai\n")["report"]
    assert (too_short["outcome"], too_short["unused"]) == ("nothing_to_learn", 1)
    swapped = labelled(PITCHES, "human") + labelled(GRUMBLES, "ai")
    for rows, outcome in ((labelled(GRUMBLES[:1], "human"), "too_few"), (swapped, "labels_look_wrong")):
        backend.ok("POST", "admin/learning?name=a.csv", data=f"text,label\n{rows}")
        assert backend.ok("GET", "admin/learning")["report"]["outcome"] == outcome
    assert home.layer.read_bytes() == before


def test_a_layer_damaged_anywhere_is_not_used_and_stops_nothing(backend, home, labels):
    run("retrain", "--labels", labels)
    sound, shipped = home.layer.read_bytes(), backend.service.engines.detector.shipped
    unused = 0
    for place in [*range(0, 400, 3), *range(len(sound) - 400, len(sound))]:
        home.layer.write_bytes(sound[:place] + bytes([sound[place] ^ 0x55]) + sound[place + 1 :])
        detector = PersonalDetector(shipped, home.layer)
        assert np.isfinite(log_odds(detector))
        unused += detector.unused_because is not None
    assert unused > 100


def test_a_slow_computer_learns_from_what_it_had_time_to_score(backend, monkeypatch):
    monkeypatch.setattr(retrain, "_SCORING_SECONDS", -1)
    monkeypatch.setattr(retrain, "_BATCH", 8)
    report = backend.ok("POST", "admin/learning?name=a.csv", data=CLEARING_FILE)["report"]
    assert report["warnings"] == ["Labelled reviews left out for lack of time: 12."]


def test_erasing_everything_takes_the_layer_and_its_labels(backend, home, labels):
    shipped = backend.service.engines.detector
    run("retrain", "--labels", labels)
    assert files_holding(home.path, "owned it for 7 weeks") == [home.layer.name]
    for left_by_a_kill in ("k3_x9a0q", "k3_x9a0q.unshill-draft"):
        shutil.copy(home.layer, f"{home.layer}.{left_by_a_kill}")
    backend.ok("DELETE", "admin/history")
    assert files_holding(home.path, "owned it for 7 weeks") == []
    assert backend.service.engines.detector.version == shipped.version
