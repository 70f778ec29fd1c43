import csv
import datetime
import io

import pytest

from tests.backend.server.helpers import ASSISTANT, KETTLE, PLAIN, PLANTED, TOASTER, block, plain_blocks
from unshill.judging.typical_phrases import typical_phrases
from unshill.models.card import figures
from unshill.models.detector import EngineError
from unshill.store import dump

KETTLE_ID = "amazon.com:B0KETTLE01"


def names(backend, **query):
    return [found["name"] for found in backend.ok("GET", "admin/listings", query_string=query)["listings"]]


def test_the_overview_follows_visits_corrections_and_erasing(backend):
    def counts():
        state = backend.ok("GET", "admin/overview")
        return [state["totals"][name] for name in ("listings", "seen", "judged", "flagged")]

    for _ in range(2):
        backend.visit([*plain_blocks(), block("RPITCH", PLANTED)])
    backend.visit(
        [
            block(
                "RTOAST",
                "Toast burns on setting 2 but my kids eat it anyway so whatever, its fine for ten bucks",
                date="May 2, 2015",
            )
        ],
        TOASTER,
    )
    state = backend.ok("GET", "admin/overview")
    assert state["days"] == [{"day": str(datetime.date.today()), "seen": 9, "judged": 9, "flagged": 1}]
    assert (state["activity"]["cache_hits"], state["activity"]["cache_misses"]) == (8, 9)
    backend.correct("RPITCH", False)
    assert counts() == [2, 9, 9, 0]
    backend.ok("DELETE", f"admin/listing?id={KETTLE_ID}")
    assert counts() == [1, 1, 1, 0]


def test_search_takes_words_ids_and_addresses_literally(backend):
    backend.visit(plain_blocks(), name="Steel KETTLE, 100% Größe")
    backend.visit(plain_blocks(), TOASTER, name="Éclair toaster")
    assert names(backend, search="größe kettle") == names(backend, search="%") == ["Steel KETTLE, 100% Größe"]
    for search in ("éCLAIR", "b0toaster1", f"{TOASTER}/ref=x"):
        assert names(backend, search=search) == ["Éclair toaster"]
    assert names(backend, search="_") == names(backend, search="' OR 1 --") == []


def test_sorting_and_paging(backend):
    for n in range(27):
        backend.visit(
            plain_blocks()[: 1 + (n == 5)], f"https://www.amazon.com/dp/B0ITEM00{n:02}", name=f"{n:02}"
        )
    by_name = {"order": "name", "descending": "false"}
    assert names(backend, **by_name) + names(backend, **by_name, page=2) == [f"{n:02}" for n in range(27)]
    assert [backend.ok("GET", f"admin/listings?page={page}")["more"] for page in (1, 2)] == [True, False]
    assert names(backend, **by_name, page=9) == ["25", "26"]
    assert names(backend)[0] == "26"
    assert names(backend, order="seen")[0] == "05"
    assert backend.admin.get("/api/v1/admin/listings?order=text").status_code == 400


def test_a_listings_page_has_whole_reviews_with_their_reasons(backend):
    backend.visit([block("RPITCH", ASSISTANT), *plain_blocks()])
    report = backend.ok("GET", f"admin/listing?id={KETTLE_ID}")
    first = report["reviews"][0]
    assert first["text"] == ASSISTANT and first["reasons"]
    assert first["highlights"] and all(passage in ASSISTANT for passage in first["highlights"])
    assert report["summary"]["seen"] == 8
    assert backend.admin.get("/api/v1/admin/listing?id=other").status_code == 404


def test_typical_phrases_recur_in_one_group_only():
    flagged = ["A true game-changer, this kettle. Highly recommend it", "Kettle: I HIGHLY recommend this"]
    others = ["The kettle lid broke", "My kettle is ok. Lid broke on day 2", "Works"]
    assert typical_phrases(flagged, others) == ([("highly recommend", 2)], [("lid broke", 2)])
    assert typical_phrases([], ["Works"]) == ([], [])


def test_the_figures_are_those_shipped_with_the_weights(backend):
    model = backend.ok("GET", "admin/model")
    assert model["figures"] == figures()
    assert model["card"][0]["tag"] == "h1"
    assert backend.ok("GET", "admin/settings")["levels"] == model["levels"] == figures()["levels"]
    assert backend.ok("PATCH", "admin/settings", {"engine": "svm"})["levels"] == figures()["svm_levels"]


def test_sensitivity_reaches_badges_and_stored_grades_and_survives_a_restart(backend, monkeypatch):
    def only_keen_flags(_, sensitivity):
        return -1000 if sensitivity == "keen" else 1000

    monkeypatch.setattr(type(backend.service.engines.detector.shipped), "threshold", only_keen_flags)
    assert not backend.visit([block("RPITCH", ASSISTANT)])["reviews"][0]["ai_written"]
    backend.ok("PATCH", "admin/settings", {"sensitivity": "keen"})
    assert backend.service.listings.outdated() == [KETTLE_ID]
    backend.service.rejudge_outdated()
    assert backend.service.listings.outdated() == []
    backend.restart()
    assert backend.visit([block("RPITCH", ASSISTANT)])["reviews"][0]["ai_written"]


def test_changing_the_engine(backend, monkeypatch):
    def unavailable(*_, **__):
        raise EngineError("No transformer here.")

    backend.ok("PATCH", "admin/settings", {"engine": "svm"})
    assert backend.visit([block("RPITCH", ASSISTANT)])["reviews"][0]["engine"] == "svm"
    monkeypatch.setattr("unshill.server.engines.Detector._load", unavailable)
    refused = backend.admin.patch("/api/v1/admin/settings", json={"engine": "transformer"})
    assert (refused.status_code, refused.json["error"]["message"]) == (409, "No transformer here.")
    assert backend.ok("GET", "health")["engine"] == "svm"


@pytest.mark.parametrize("change", [{"engine": "x"}, {"history_days": 0}, {"histroy_days": 5}, []])
def test_bad_settings_change_nothing(backend, change):
    assert backend.admin.patch("/api/v1/admin/settings", json=change).status_code == 400
    assert backend.ok("GET", "admin/settings")["history_days"] == 90


def test_the_json_export_has_everything_but_secrets(backend, monkeypatch):
    monkeypatch.setattr(dump, "_BATCH_ROWS", 3)
    token = backend.ok("POST", "admin/browsers", {"name": "Firefox"})["token"]
    assert backend.ok("GET", "admin/export.json")["reviews"] == []
    backend.visit(plain_blocks())
    backend.visit(plain_blocks(), TOASTER)
    backend.correct("RPLAIN2", True)
    exported = backend.ok("GET", "admin/export.json")
    assert [review["text"] for review in exported["reviews"]] == PLAIN * 2
    assert [(found["text"], found["fake"]) for found in exported["corrections"]] == [(PLAIN[2], True)]
    assert (len(exported["listings"]), exported["browsers"][0]["name"]) == (2, "Firefox")
    assert token not in str(exported)


def test_no_exported_cell_is_a_formula(backend):
    backend.visit([block("RSUM", '=SUM(A1:A9), "très" bien'), block("RAT", "@home")])
    text = backend.admin.get("/api/v1/admin/export.csv").data.decode("utf-8-sig")
    cells = [row["text"] for row in csv.DictReader(io.StringIO(text))]
    assert cells == ["'@home", '\'=SUM(A1:A9), "très" bien']


def test_the_csv_export_says_what_the_listings_page_says(quick):
    quick.visit([block("RPITCH", PLANTED), *plain_blocks()])
    quick.correct("RPLAIN2", True)
    text = quick.admin.get("/api/v1/admin/export.csv").data.decode("utf-8-sig")
    rows = {row["key"]: row for row in csv.DictReader(io.StringIO(text))}
    shown = quick.ok("GET", f"admin/listing?id={KETTLE_ID}")["reviews"][0]
    assert (rows["RPITCH"]["listing_name"], rows["RPITCH"]["listing_url"]) == ("Steel kettle", KETTLE)
    assert float(rows["RPITCH"]["fake_probability"]) == pytest.approx(shown["fake_probability"], abs=1e-3)
    assert shown["reasons"][0]["text"] in rows["RPITCH"]["reasons"]
    assert {key: row["correction"] for key, row in rows.items() if row["correction"]} == {"RPLAIN2": "fake"}
