import threading

import pytest

from tests.backend.server.helpers import ASSISTANT, PLAIN
from unshill.core import limits


def score(backend, rows):
    return backend.anonymous.post("/api/v1/score", json={"reviews": rows})


def test_rows_are_judged_in_order_without_a_token(backend):
    rows = [
        {"text": PLAIN[0], "id": 7, "date": "2015-06-01"},
        {"text": f"{ASSISTANT} Buy the [product name]!", "date": "2025-03-03"},
        {"text": "ok \ud83d"},
    ]
    verdicts = [row["verdict"] for row in score(backend, rows).json["reviews"]]
    assert verdicts == ["no_signs", "suspicious", "not_judged"]
    assert score(backend, []).json == {"reviews": []}


def test_scoring_never_touches_the_database(backend, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(backend.service, "database", None)
        patch.setattr(backend.service, "listings", None)
        assert score(backend, [{"text": ASSISTANT}]).status_code == 200


def test_scoring_waits_for_the_final_engine(backend, monkeypatch):
    class Loading:
        loading = True
        shipped = property(lambda self: self)

        def __getattr__(self, name):
            assert not self.loading
            return getattr(real, name)

    real, detector = backend.service.engines.detector, Loading()
    monkeypatch.setattr("unshill.server.engines.Engines.detector", detector)
    threading.Timer(0.2, setattr, (detector, "loading", False)).start()
    assert score(backend, [{"text": ASSISTANT}]).status_code == 200


@pytest.mark.parametrize(
    ("rows", "status", "named"),
    [
        ([{"text": "a"}, {"rating": 3}], 400, "reviews[1].text"),
        ([{"text": "a", "rating": 9}], 400, "reviews[0].rating"),
        ([{"text": "a", "rating": float("nan")}], 400, "reviews[0].rating"),
        ([{"text": "a" * (limits.TEXT_CHARACTERS + 1)}], 413, str(limits.TEXT_CHARACTERS)),
        ([{"text": "a"}] * (limits.REVIEWS_PER_CALL + 1), 413, str(limits.REVIEWS_PER_CALL)),
        ([{"text": "a" * limits.BODY_BYTES}], 413, "16 MB"),
    ],
    ids=["no text", "stars", "nan", "long text", "many rows", "large body"],
)
def test_refusals_name_the_cause(backend, rows, status, named):
    response = score(backend, rows)
    assert response.status_code == status
    assert named in response.json["error"]["message"]


@pytest.mark.parametrize("depth", [0, 300, 900, 100_000])
def test_broken_and_deep_json(backend, depth):
    for data in (b"[" * depth + b"]" * depth, b'{"reviews": ' + b"9" * depth + b"}", b"\xff{"):
        response = backend.anonymous.post("/api/v1/score", data=data, content_type="application/json")
        assert response.status_code == 400


def test_a_form_is_not_json(backend):
    assert backend.anonymous.post("/api/v1/score", data='{"reviews": []}').status_code == 415
