import json

import pytest
from click.testing import CliRunner

from tests.backend.server.helpers import KETTLE, PLAIN, TOASTER, block
from tests.backend.tables.samples import FILES
from tests.scraper.pages import FOLDER, INDEX
from unshill.cli import main


def scan(name, *arguments):
    return CliRunner().invoke(
        main, ["scan", str(FOLDER / name), "--engine", "svm", *arguments], catch_exceptions=False
    )


@pytest.mark.parametrize("name", ["amazon-2026.html", "yelp-2025.html"])
def test_json_has_each_reviews_fields_and_judgement(name):
    result = scan(name, "--json")
    report, expected = json.loads(result.stdout), INDEX[name]
    assert result.exit_code == 0
    assert report["listing"].items() >= expected["listing"].items()
    for review, fields in zip(report["reviews"], expected["reviews"], strict=True):
        assert review.items() >= fields.items()
    assert report["reviews"][1]["ai_written"]
    assert report["summary"]["seen"] == len(expected["reviews"])


def test_report_for_people():
    printed = scan("amazon-2026.html").stdout
    for part in (
        "Larkspur",
        "2,418 ratings",
        "No signs found",
        "[AI-written]",
        "Not judged",
        "not the same as fake",
    ):
        assert part in printed


@pytest.mark.parametrize(
    ("name", "exit_code", "message"),
    [
        ("amazon-captcha.html", 1, "captcha"),
        ("amazon-unreadable.html", 1, "cannot read"),
        ("amazon-no-reviews.html", 0, "no reviews"),
        ("yelp-search.html", 0, "not a product or business"),
    ],
)
def test_a_page_without_reviews_says_why(name, exit_code, message):
    result = scan(name, "--json", "--url", INDEX[name]["url"])
    assert result.exit_code == exit_code
    assert message in result.stderr
    assert json.loads(result.stdout)["reviews"] == []


def page_with(tmp_path, name, blocks, url=KETTLE):
    (tmp_path / name).write_text(f'<html><link rel="canonical" href="{url}">{"".join(blocks)}</html>')
    return str(tmp_path / name)


def test_pages_of_one_listing_are_merged(tmp_path):
    copies = [block(f"RCOPY{n}", f"{PLAIN[0]} {n}") for n in range(3)]
    pages = [
        page_with(tmp_path, "1.html", copies[:2]),
        page_with(tmp_path, "other.html", [block("ROTHER", PLAIN[1])], TOASTER),
        page_with(tmp_path, "2.html", copies[1:]),
    ]
    result = scan(pages[0], *pages[1:], "--json", "--report", str(tmp_path / "report.html"))
    kettle, toaster = map(json.loads, result.stdout.splitlines())
    assert (kettle["summary"]["seen"], toaster["summary"]["seen"]) == (3, 1)
    assert len({review["ring"] for review in kettle["reviews"]} - {None}) == 1
    assert "RCOPY2" in (tmp_path / "report.html").read_text("utf-8")
    assert scan(pages[0], "--report", pages[0]).exit_code == 2


def test_a_page_that_cannot_be_read_costs_the_others_nothing(tmp_path):
    (tmp_path / "empty.html").touch()
    result = scan("amazon-2026.html", str(tmp_path / "empty.html"), "--json")
    assert (result.exit_code, len(result.stdout.splitlines())) == (1, 1)
    assert "empty.html: " in result.stderr


def test_what_a_page_lacks_is_said(tmp_path):
    assert "reviewer" in scan(FILES / "yelp-single-file.mhtml").stderr
    (tmp_path / "cut.html").write_bytes((FOLDER / "amazon-2026.html").read_bytes()[:-2000])
    assert "cut off" in scan(tmp_path / "cut.html").stderr
