import json

import pytest
from click.testing import CliRunner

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
    for part in ("Larkspur", "2,418 ratings", "No signs found", "reads as AI-written", "Not judged", "Grade"):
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


def test_another_site_is_refused():
    result = scan("amazon-2026.html", "--url", "https://example.com/")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "not an Amazon or Yelp address" in result.stderr
