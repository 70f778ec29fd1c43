"""Other people's saved pages, read where they lie. Skipped where that folder is absent."""

import json
from pathlib import Path

import pytest

from unshill_scraper import listing_id, read_blocks, read_page
from unshill_scraper.saved import parse_document
from unshill_scraper.trim import trim

PAGES = Path(__file__).parents[2].parent / "shared" / "pages"
INDEX = json.loads((PAGES / "index.json").read_bytes()) if PAGES.exists() else []
STATUS = {"search": "not_listing", "signin": "wall", "captcha": "wall"}
WITH_REVIEWS = [entry for entry in INDEX if entry["expected"]["count"]]


def each(entries):
    return pytest.mark.parametrize("entry", entries, ids=[entry["file"] for entry in entries])


def assert_matches(page, entry):
    assert len(page.reviews) == entry["expected"]["count"]
    for review, expected in zip(page.reviews, entry["expected"].get("reviews", []), strict=True):
        counts = expected.get("state_counts", {})
        assert (review.text[:40], len(review.text)) == (expected["body40"], expected["body_chars"])
        assert review.date.isoformat() == expected["date"]
        assert review.title == (expected.get("title") or None)
        assert (review.reviewer_reviews, review.reviewer_friends) == (
            counts.get("reviews"),
            counts.get("friends"),
        )
        for field in ("id", "rating", "verified", "vine"):
            assert getattr(review, field) == expected[field], field


@each(INDEX)
def test_saved_page_matches_the_index(entry):
    page = read_page((PAGES / entry["file"]).read_bytes(), entry["url"])
    assert_matches(page, entry)
    assert page.status == ("ok" if page.reviews else STATUS.get(entry["kind"], "no_reviews"))
    if entry["kind"] not in STATUS:
        assert page.listing.id == listing_id(entry["url"])
        assert page.listing.name
    if page.reviews:
        assert 1 <= page.listing.average <= 5
        assert page.listing.rating_count >= len(page.reviews)


@each(WITH_REVIEWS)
def test_trimmed_blocks_match_the_index(entry):
    document = parse_document((PAGES / entry["file"]).read_text(encoding="utf-8"))
    blocks, facts, state = json.loads(json.dumps(trim(document, entry["site"])))
    assert_matches(read_blocks(entry["url"], blocks, facts, state), entry)
    if entry["site"] == "amazon":
        assert not any("a-profile-name" in block for block in blocks)
