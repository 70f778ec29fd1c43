from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.backend.server.helpers import (
    ASSISTANT,
    KETTLE,
    PLAIN,
    TOASTER,
    block,
    files_holding,
    page,
    plain_blocks,
)
from tests.scraper.pages import as_sent
from unshill.core import limits
from unshill.models.detector import Detector
from unshill.server import listings

SALES_PITCH = block("RPITCH", ASSISTANT)
TEMPLATE = block("RPITCH", f"{ASSISTANT} Buy the [product name]!")


@pytest.fixture
def analysed(monkeypatch):
    """The arguments of the latest call to the analyser."""
    latest = {}

    class Watched(listings.Analyser):
        def judge_listing(self, reviews, facts, **options):
            latest.update(options, reviews=reviews, facts=facts)
            return super().judge_listing(reviews, facts, **options)

    monkeypatch.setattr(listings, "Analyser", Watched)
    return latest


@pytest.fixture
def scored(monkeypatch):
    texts, score = [], Detector.score
    monkeypatch.setattr(
        Detector, "score", lambda self, new, *more: texts.extend(new) or score(self, new, *more)
    )
    return texts


def test_each_block_gets_its_badge_and_odd_ones_cost_the_others_nothing(backend):
    too_long = block("RLONG", "word " * limits.TEXT_CHARACTERS)
    answer = backend.visit(
        ["<p>advert</p>", SALES_PITCH, too_long, block("RHALF", "fine \ud83d"), SALES_PITCH]
    )
    assert [review and review["id"] for review in answer["reviews"]] == [
        None,
        "RPITCH",
        None,
        "RHALF",
        "RPITCH",
    ]
    badge = answer["reviews"][1]
    assert (badge["ai_written"], badge["rating"], badge["date"]) == (True, 5, "2025-03-03")
    assert ASSISTANT.startswith(badge["excerpt"].rstrip("…"))
    assert (answer["listing"]["name"], answer["summary"]["seen"]) == ("Steel kettle", 2)


def test_paging_and_reloading_count_each_review_once(backend):
    blocks = plain_blocks()
    assert backend.visit(blocks[:4])["summary"]["seen"] == 4
    backend.restart()
    second = backend.visit(
        blocks[:2:-1], "https://www.amazon.com/product-reviews/B0KETTLE01?page=2", name=None
    )
    assert (second["summary"]["seen"], second["listing"]["name"]) == (7, "Steel kettle")
    assert backend.visit([])["summary"] == second["summary"]


def test_counts_that_a_later_page_lacks_are_kept(backend, analysed):
    url, blocks, facts, state = as_sent("yelp-2025.html")
    backend.visit(blocks, url, facts=facts, state=state)
    first = dict(analysed)
    backend.visit(blocks, url, facts=[], state=None)
    assert any(review.reviewer_reviews for review in first["reviews"])
    assert (analysed["reviews"], analysed["facts"]) == (first["reviews"], first["facts"])


def test_scores_are_cached_by_text_and_model_version(backend, scored):
    first = backend.visit([SALES_PITCH])
    backend.restart()
    assert backend.visit([SALES_PITCH]) == first
    backend.visit([block("ROTHER", ASSISTANT.replace(" ", "  "))], TOASTER)
    assert len(scored) == 1
    backend.sql("UPDATE scores SET version = 'an older model'")
    backend.visit([SALES_PITCH])
    assert len(scored) == 2


def test_answers_given_while_loading_say_so_and_are_not_cached(backend, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Detector, "loading", True)
        assert backend.visit([SALES_PITCH])["loading"]
    assert backend.sql("SELECT count(*) FROM scores") == [(0,)]
    assert not backend.visit([SALES_PITCH])["loading"]
    assert backend.sql("SELECT count(*) FROM scores") == [(1,)]


def test_a_private_visit_leaves_nothing(backend):
    backend.visit(plain_blocks()[:1])
    files = [path for path in backend.home.path.iterdir() if not path.name.endswith("-shm")]
    before = [path.read_bytes() for path in files], backend.service.activity.report()
    assert backend.visit([SALES_PITCH], private=True)["reviews"][0]["ai_written"]
    assert ([path.read_bytes() for path in files], backend.service.activity.report()) == before
    assert files_holding(backend.home.path, "RPITCH") == []


@pytest.mark.parametrize(
    ("first_id", "second_id", "url", "date", "is_copy"),
    [
        ("RAAA", "RBBB", TOASTER, "March 3, 2025", True),
        ("RAAA", "RAAA", TOASTER, "March 3, 2025", False),
        ("RAAA", "RAAA", "https://www.amazon.co.uk/dp/B0KETTLE01", "4 March 2025", False),
        ("", "", TOASTER, "March 3, 2025", False),
        ("RAAA", "", TOASTER, "March 3, 2025", False),
        ("", "", TOASTER, "May 9, 2025", True),
    ],
)
def test_a_shared_review_is_no_copy(backend, analysed, first_id, second_id, url, date, is_copy):
    backend.visit([block(first_id, PLAIN[0])])
    backend.visit([block(second_id, PLAIN[0], date=date)], url)
    assert list(analysed["elsewhere"].copies) == ([0] if is_copy else [])


def test_copies_within_a_listing_do_not_count_again_through_its_variant(backend, analysed):
    pair = [block("RAAA", PLAIN[0]), block("RBBB", PLAIN[0])]
    backend.visit(pair)
    backend.visit(pair, TOASTER)
    assert list(analysed["elsewhere"].copies) == []


def test_a_correction_applies_at_once_everywhere_and_can_be_withdrawn(backend):
    def flagged():
        return [
            found["flagged"] for found in backend.ok("POST", "grades", {"urls": [KETTLE, TOASTER]})["grades"]
        ]

    backend.visit([TEMPLATE])
    backend.visit([TEMPLATE], TOASTER)
    assert flagged() == [1, 1]
    backend.correct("RPITCH", False)
    assert flagged() == [0, 0]
    backend.sql("UPDATE scores SET version = 'an older model'")
    backend.restart()
    badge = backend.visit([TEMPLATE])["reviews"][0]
    assert (badge["verdict"], badge["correction"]) == ("no_signs", False)
    backend.correct("RPITCH", None)
    assert flagged() == [1, 1]


def test_correcting_an_unknown_review_says_so(backend):
    response = backend.admin.post("/api/v1/corrections", json={"listing": "x", "review": "y", "fake": True})
    assert (response.status_code, response.json["error"]["code"]) == (404, "unknown_review")


def test_grades_come_only_for_listings_seen(backend):
    backend.visit(plain_blocks())
    urls = [TOASTER, f"{KETTLE}?ref=search", "nonsense"]
    assert backend.ok("POST", "grades", {"urls": urls})["grades"] == [
        None,
        {"grade": "A", "judged": 7, "flagged": 0},
        None,
    ]
    assert files_holding(backend.home.path, "B0TOASTER1") == []


def test_other_pages(backend):
    assert backend.visit([SALES_PITCH], "https://www.amazon.com/s?k=kettle")["reviews"] == [None]
    response = backend.admin.post("/api/v1/pages", json=page([], "file:///page.html"))
    assert response.json["error"]["code"] == "unsupported_page"


def test_eight_tabs_at_once_lose_nothing(backend):
    def tab(number):
        for turn in range(6):
            backend.visit(
                [block(f"RTAB{number}X{turn}", f"{PLAIN[turn]} {number}")], [KETTLE, TOASTER][number % 2]
            )
            if number == turn:
                backend.service.database.wipe_deleted()

    with ThreadPoolExecutor(8) as tabs:
        list(tabs.map(tab, range(8)))
    assert backend.sql("SELECT seen FROM listings") == [(24,), (24,)]
    assert backend.sql("SELECT sum(reviews) FROM daily_counts") == [(48,)]
