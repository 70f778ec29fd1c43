import csv
import io
import json
import threading

import pytest
from click.testing import CliRunner

from tests.backend.server.helpers import ASSISTANT, PLAIN, files_holding
from tests.browser.backend import eventually
from tests.scraper.pages import FOLDER
from unshill.cli import main
from unshill.core import limits
from unshill.judging.analysis import Analyser

TABLE = f"Shop;Review Text;Stars\r\n=café;{ASSISTANT};5\r\nb;{PLAIN[0]};nine\r\nc;Too loud;2\r\n"


def send(backend, name, content, **options):
    return backend.admin.post("/api/v1/admin/upload", data=content, query_string={"name": name, **options})


def upload(backend, name, content, **options):
    assert send(backend, name, content, **options).status_code == 200
    eventually(lambda: backend.ok("GET", "admin/upload")["state"] != "working")
    return backend.ok("GET", "admin/upload")


def result(backend):
    with backend.admin.get("/api/v1/admin/upload/result") as response:
        return list(csv.DictReader(io.StringIO(response.data.decode("utf-8-sig"))))


def test_a_table_keeps_its_columns_and_names_its_bad_rows(backend):
    status = upload(backend, "my reviews.CSV", TABLE.encode("cp1252"))
    assert (status["scored"], status["total"], status["done"]) == (2, 3, 3)
    assert [bad["number"] for bad in status["bad_rows"]] == [3]
    assert [(row["Shop"], row["verdict"]) for row in result(backend)] == [
        ("'=café", "suspicious"),
        ("b", ""),
        ("c", "not_judged"),
    ]
    assert files_holding(backend.home.path, "Too loud") == ["result.csv"]
    backend.ok("DELETE", "admin/history")
    assert files_holding(backend.home.path, "Too loud") == []
    assert backend.admin.get("/api/v1/admin/upload/result").status_code == 404


def test_an_option_settles_what_the_message_asks(backend):
    content = f"a,b\n1,{PLAIN[4]}\n".encode()
    assert "--column text=" in upload(backend, "x.csv", content)["message"]
    assert upload(backend, "x.csv", content, column_text="b")["scored"] == 1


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
        ("blog.html", b"<p>Hello</p>", {}, "Amazon or Yelp"),
        ("../a./b\0.c/..", b"", {}, "no reviews"),
        ("broken.xlsx", b"PK\x03\x04 not a workbook", {}, ""),
        ("a.csv", b"text\nfine\n", {"encoding": "hex"}, "hex"),
    ],
)
def test_a_file_that_cannot_be_read_says_why_and_is_not_kept(backend, name, content, options, said):
    status = upload(backend, name, content, **options)
    assert status["state"] == "failed" and status["message"] and said in status["message"]
    assert list(backend.home.uploads.iterdir()) == []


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
    assert not backend.home.uploads.exists()
