import csv
import io
import json
import threading

import openpyxl
import pytest
from click.testing import CliRunner

from tests.backend.server.helpers import ASSISTANT, PLAIN, block, files_holding
from tests.backend.tables.samples import FILES
from tests.browser.backend import eventually
from tests.scraper.pages import FOLDER
from unshill.cli import main
from unshill.core import limits
from unshill.core.reviews import FLAGGED
from unshill.judging.analysis import Analyser

TABLE = (
    f"No;Review Text;Stars\r\n=café;{ASSISTANT} [product name];5\r\nb;{PLAIN[0]};4;more\r\nc;Too loud;2\r\n"
)


def send(backend, name, content, **options):
    return backend.admin.post("/api/v1/admin/upload", data=content, query_string={"name": name, **options})


def settled(backend):
    eventually(lambda: backend.ok("GET", "admin/upload")["state"] != "working", 60)
    return backend.ok("GET", "admin/upload")


def upload(backend, name, content, **options):
    assert send(backend, name, content, **options).status_code == 200
    return settled(backend)


def fetch(backend, path):
    with backend.admin.get(f"/api/v1/admin/{path}") as response:
        assert response.status_code == 200
        return response.data


def result(backend, delimiter=","):
    text = fetch(backend, "upload/result").decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text), delimiter=delimiter))


def test_a_table_keeps_its_columns_and_names_its_bad_rows(backend):
    status = upload(backend, "my reviews.CSV", TABLE.encode("cp1252"))
    assert (status["scored"], status["total"], status["done"]) == (2, 3, 3)
    assert [bad["number"] for bad in status["bad_rows"]] == [3]
    assert [(row["No"], row["verdict"] in FLAGGED, bool(row["error"])) for row in result(backend, ";")] == [
        ("'=café", True, False),
        ("b", False, True),
        ("c", False, False),
    ]
    assert files_holding(backend.home.path, "Too loud") == []
    backend.ok("DELETE", "admin/history")
    assert backend.admin.get("/api/v1/admin/upload/result").status_code == 404


def test_a_workbook_comes_back_as_one(backend):
    assert upload(backend, "a", (FILES / "second-sheet.xlsx").read_bytes())["ending"] == ".xlsx"
    assert openpyxl.load_workbook(io.BytesIO(fetch(backend, "upload/result"))).active["I1"].value == "verdict"


def test_a_preview_asks_in_its_own_words_and_a_choice_settles_it(backend):
    asking = upload(backend, "x.csv", b"till,said,stars\n1,Good,nine\n", preview="")
    assert (asking["state"], asking["option"]) == ("preview", "column_text")
    assert "--" not in asking["problem"]
    assert asking["examples"] == {"till": "1", "said": "Good", "stars": "nine"}
    backend.ok("PATCH", "admin/upload?preview&column_text=said&column_rating=stars")
    shown = settled(backend)
    assert (shown["rows"][0]["text"], shown["choices"]["column_text"]) == ("Good", "said")
    assert "1 unreadable cell in 'stars'" in shown["remarks"][0]
    backend.ok("PATCH", "admin/upload?column_text=said")
    assert settled(backend)["scored"] == 1
    assert backend.admin.patch("/api/v1/admin/upload").status_code == 404


def test_a_wrong_or_cancelled_upload_leaves_the_last_result(backend):
    finished = upload(backend, "a.csv", TABLE.encode())
    assert upload(backend, "b.png", b"\x89PNG\r\n\x1a\n" + bytes(40))["earlier"] == finished
    upload(backend, "c.csv", b"text\nFine\n", preview="")
    assert backend.ok("DELETE", "admin/upload") == finished
    assert len(result(backend, ";")) == 3
    assert backend.ok("DELETE", "admin/upload/result") == {"state": "none"}


def test_items_are_ranked_and_each_has_its_reviews_and_report(backend):
    content = (
        (FILES / "one-star-bomb.csv").read_text().replace("\n", "\nquiet,Fine,4,2019-01-01\n,Loose,4,\n", 1)
    )
    status = upload(backend, "a.csv", content.encode())
    assert [(item["item"], item["grade"]) for item in status["items"]] == [("cafe", "F"), ("quiet", None)]
    assert len(backend.ok("GET", "admin/upload/reviews?rank=0")["reviews"]) == 20
    assert [review["text"] for review in backend.ok("GET", "admin/upload/reviews")["reviews"]] == ["Loose"]
    assert b"Worst food ever" in fetch(backend, "upload/report")
    assert b"Worst food ever" not in fetch(backend, "upload/report?rank=1")
    assert backend.admin.get("/api/v1/admin/upload/report?rank=2").status_code == 404


def test_a_stored_listing_has_a_report_with_links(backend):
    listing = backend.visit([block(f"RCOPY{n}", f"{PLAIN[0]} {n}") for n in range(4)])["listing"]["id"]
    assert b"/gp/customer-reviews/RCOPY2" in fetch(backend, f"listing/report?id={listing}")


def test_check_gives_the_badges_verdict(backend):
    (badge,) = backend.visit([block("RPITCH", ASSISTANT)])["reviews"]
    checked = backend.ok("POST", "admin/check", {"text": ASSISTANT})["judgement"]
    assert all(checked[key] == badge[key] for key in ("verdict", "ai_written", "engine"))


def test_check_can_ask_each_engine_and_stores_nothing(backend):
    engines = backend.ok("POST", "admin/check/engines", {"text": ASSISTANT})["engines"]
    assert [engine["judgement"]["engine"].removesuffix("-gpu") for engine in engines] == [
        "svm",
        "transformer",
    ]
    assert backend.sql("SELECT * FROM scores") == []


@pytest.mark.parametrize("name", ["amazon-2026.html", "yelp-2025.html"])
def test_a_saved_page_gives_what_the_command_line_gives(backend, name):
    scanned = json.loads(CliRunner().invoke(main, ["scan", str(FOLDER / name), "--json"]).stdout)
    assert upload(backend, name, (FOLDER / name).read_bytes())["summary"] == scanned["summary"]
    assert [(row["id"], row["verdict"]) for row in result(backend)] == [
        (review["id"], review["verdict"]) for review in scanned["reviews"]
    ]


@pytest.mark.parametrize(
    ("name", "content", "options", "said"),
    [
        ("wall.html", (FOLDER / "amazon-captcha.html").read_bytes(), {}, "captcha"),
        ("blog.html", b"<html><p>Hello</p></html>", {}, "no reviews"),
        ("../a./b\0.c/..", b"", {}, "no reviews"),
        ("broken.xlsx", b"PK\x03\x04 not a workbook", {}, ""),
        ("a.csv", b"text\nfine\n", {"encoding": "hex"}, "hex"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(backend, name, content, options, said):
    status = upload(backend, name, content, **options)
    assert status["state"] == "failed" and status["message"] and said in status["message"]
    assert "--" not in status["message"]


def test_uploads_have_a_limit_of_their_own(backend, monkeypatch):
    backend.app.config["MAX_CONTENT_LENGTH"] = 10
    assert upload(backend, "a.csv", TABLE.encode())["state"] == "done"
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 2**20)
    assert send(backend, "a.csv", b"x" * 2**21).json["error"]["message"] == "The limit is 1 MB."


def test_cancelling_stops_the_work(backend, monkeypatch):
    batches, read = [], Analyser.read

    def slowly(self, reviews):
        batches.append(reviews)
        threading.Event().wait(0.2)
        return read(self, reviews)

    monkeypatch.setattr(Analyser, "read", slowly)
    send(backend, "long.txt", b"fine\n" * 50_000)
    eventually(lambda: backend.ok("GET", "admin/upload")["done"] and batches)
    assert backend.ok("DELETE", "admin/upload") == {"state": "none"}
    assert sum(map(len, batches)) < 50_000
