"""What one visit, correction or erasure means for the rest of the history."""

import datetime

import pytest

from tests.backend.server.helpers import PLAIN, SCRIPT, files_holding
from unshill.store import elsewhere, history
from unshill_scraper import Listing, Review
from unshill_scraper.records import make_key

MAY, JUNE = datetime.date(2025, 5, 1), datetime.date(2025, 6, 1)


def review(key, text=PLAIN[0], **fields):
    return Review(**{"key": key, "id": key, "text": text, "rating": 5, "date": MAY} | fields)


@pytest.fixture
def visit(quick):
    def shown(name, *reviews, site="amazon", **options):
        return quick.service.listings.visit(Listing(name, site, ""), reviews, remember=True, **options)

    return shown


def stored(quick, name):
    with quick.service.database.reading() as connection:
        record = history.read(connection, name)
        return record.reviews, elsewhere.read(connection, record)


def test_copies_are_separate_reviews_by_other_people_on_the_same_site(quick, visit):
    visit("own", review("R1", SCRIPT, reviewer="ann"))
    visit("variant", review("R1", SCRIPT, reviewer="ann"))
    visit("repost", review("R2", SCRIPT, reviewer="ann"))
    visit("translation", review("R3", SCRIPT, altered="translated"))
    visit("hostile", review("R4", SCRIPT, reviewer="eve"), site="https://shop.example")
    assert stored(quick, "own")[1].copies == stored(quick, "hostile")[1].copies == {}
    for variant in ("other", "its variant"):
        visit(variant, review("R5", SCRIPT, reviewer="bob"))
    assert stored(quick, "own")[1].copies[0].others == 1


def test_praise_is_a_separate_five_star_review_on_the_same_site(quick, visit):
    for name, key, rating in [
        ("own", "R1", 5),
        ("variant", "R1", 5),
        ("b", "R2", 5),
        ("b2", "R2", 5),
        ("c", "R3", 4),
    ]:
        visit(name, review(key, reviewer="ann", rating=rating))
    visit("hostile", review("R4", reviewer="ann"), site="https://shop.example")
    assert stored(quick, "own")[1].praised == {"ann": {"b"}}


def test_stored_grades_follow_evidence_that_other_listings_bring_and_take(quick, visit):
    def flagged():
        (listed,) = quick.ok("GET", "admin/listings?search=first")["listings"]
        assert quick.service.listings.grades(["first"])["first"]["flagged"] == listed["flagged"]
        return listed["flagged"]

    visit("first", review("R1", SCRIPT, reviewer="ann"))
    assert flagged() == 0
    visit("second", *(review(f"R2{n}", SCRIPT, reviewer=f"bob{n}") for n in range(3)))
    assert flagged() == 1
    quick.service.erase_listing("second")
    assert flagged() == 0


def test_one_site_cannot_read_or_change_anothers_corrections(quick, visit):
    visit("own", review("R1"))
    quick.correct("R1", True, "own")
    assert visit("hostile", review("R1"), site="https://shop.example").corrections == {}
    for fake in (False, None):
        quick.correct("R1", fake, "hostile")
    quick.service.erase_listing("hostile")
    assert visit("own").corrections == {"R1": True}


@pytest.mark.parametrize(("erased", "kept"), [("corrected", "variant"), ("variant", "corrected")])
def test_a_correction_goes_only_with_the_last_variant_that_shows_it(quick, visit, erased, kept):
    visit("corrected", review("R1"))
    quick.correct("R1", True, "corrected")
    visit("variant", review("R1"))
    quick.service.erase_listing(erased)
    assert visit(kept).corrections == {"R1": True}
    quick.service.erase_listing(kept)
    assert quick.sql("SELECT * FROM corrections") == files_holding(quick.home.path, PLAIN[0]) == []


def test_a_correction_is_of_the_words_that_were_read(quick, visit):
    visit("own", review("R1", PLAIN[0][:60] + "… Read more", altered="cut"))
    quick.correct("R1", False, "own")
    assert visit("own", review("R1", PLAIN[0])).corrections == {"R1": False}
    assert visit("own", review("R1", SCRIPT)).corrections == {}
    (listed,) = quick.ok("GET", "admin/corrections")["corrections"]
    assert (listed["replaced"], listed["in_history"]) == (True, True)
    quick.ok("DELETE", "admin/corrections?site=amazon&review=R1")
    assert files_holding(quick.home.path, PLAIN[0][:60]) == []


@pytest.mark.parametrize(
    "less",
    [
        {"text": ""},
        {"text": PLAIN[0][:30], "altered": "cut"},
        {"text": "Der Deckel klemmte", "title": "Naja", "altered": "translated"},
        {"date": JUNE, "approximate_date": True},
        {"text": "Its version before the update", "date": datetime.date(2020, 1, 1)},
    ],
)
def test_a_page_that_shows_less_takes_nothing_away(quick, visit, less):
    whole = review("R1", title="So-so", rating=4.5, reviewer="ann")
    for name, order in (("after", 1), ("before", -1)):
        for shown in (whole, whole.model_copy(update=less))[::order]:
            visit(name, shown)
        assert stored(quick, name)[0] == {"R1": whole}


@pytest.mark.parametrize("expired", [False, True])
def test_reviews_and_corrections_under_dated_keys_carry_over_and_count_once(quick, visit, expired):
    first, updated = (make_key("ann", date) for date in (MAY, JUNE))
    visit("cafe", review(updated, f"{SCRIPT}. Still good", date=JUNE), review(first, SCRIPT), review("other"))
    quick.correct(updated, False, "cafe")
    quick.correct(first, True, "cafe")
    if expired:
        quick.sql("DELETE FROM listings")
    now = review("ann", f"{SCRIPT}. Still good", date=JUNE, reviewer="a")
    visit(
        "cafe", now, review("other"), former_keys=lambda dates: {make_key("ann", day): "ann" for day in dates}
    )
    assert stored(quick, "cafe")[0] == {"ann": now, "other": review("other")}
    assert visit("cafe").corrections == {"ann": False}
    assert quick.ok("GET", "admin/overview")["totals"]["seen"] == 2


def test_every_listing_is_judged_again_and_the_views_say_so_meanwhile(quick, visit, monkeypatch):
    for number in range(3):
        visit(f"listing {number}", review(f"R{number}", PLAIN[number]))
    monkeypatch.setattr("unshill.server.listings._CATCHING_UP_SECONDS", -1)
    quick.ok("PATCH", "admin/settings", {"sensitivity": "keen"})
    assert [quick.ok("GET", f"admin/{view}")["outdated"] for view in ("listings", "overview")] == [3, 3]
    quick.service.rejudge_outdated()
    assert quick.ok("GET", "admin/listings")["outdated"] == 0
