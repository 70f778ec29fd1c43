import threading

from tests.backend.server.helpers import PLAIN, TOASTER, block, files_holding, plain_blocks
from tests.browser.backend import Backend as Served
from tests.browser.backend import eventually
from unshill.core.text import digest, normalise
from unshill.learning import stored

DAY = 24 * 3600
PRIVATE = [f"Zebrawood secret number {n}. {'It hums all night. ' * (n % 7) * n}" for n in range(60)]


def fill(backend):
    """Two listings whose rows share pages, with texts long enough to overflow them."""
    for start in range(0, len(PRIVATE), 10):
        blocks = [block(f"RZEBRA{n}", PRIVATE[n]) for n in range(start, start + 10)]
        backend.visit(blocks, name="Zebrawood kettle")
        backend.visit(plain_blocks(f"RKEPT{start}X"), TOASTER, name="Toaster")
    backend.correct("RZEBRA3", True)


def traces(backend):
    marks = [
        "ebrawood",
        "RZEBRA",
        "B0KETTLE01",
        "hums all night",
        *(digest(normalise(text)) for text in PRIVATE),
    ]
    return [mark for mark in marks if files_holding(backend.home.path, mark)]


def age(backend, days):
    backend.sql(f"UPDATE listings SET visited_at = visited_at - {days * DAY} WHERE name != 'Toaster'")


def test_an_erased_listing_is_gone_from_the_bytes(backend):
    fill(backend)
    assert len(traces(backend)) == 64
    backend.ok("DELETE", "admin/listing?id=amazon.com:B0KETTLE01")
    assert traces(backend) == []
    assert backend.sql("SELECT count(*) FROM reviews") == [(42,)]
    assert backend.sql("SELECT count(*) FROM scores") == [(7,)]


def test_erasing_everything_keeps_only_settings_and_pairings(backend):
    fill(backend)
    backend.ok("POST", "admin/browsers", {})
    backend.ok("DELETE", "admin/history")
    assert traces(backend) == files_holding(backend.home.path, PLAIN[0]) == []
    assert set(backend.ok("GET", "admin/overview")["totals"].values()) == {0}
    assert len(backend.ok("GET", "admin/browsers")["browsers"]) == 1


def test_old_listings_expire_and_their_corrections_stay_without_the_text(backend):
    fill(backend)
    age(backend, 89)
    backend.service.expire_history()
    assert len(traces(backend)) == 64
    age(backend, 3)
    backend.service.expire_history()
    assert files_holding(backend.home.path, "secret number") == []
    assert files_holding(backend.home.path, digest(normalise(PRIVATE[41]))) == []
    with backend.service.database.reading() as connection:
        assert {found.text for found in stored.unlabelled(connection)} == set(map(normalise, PLAIN))
    assert backend.visit([block("RZEBRA3", PRIVATE[3])])["reviews"][0]["verdict"] == "likely_fake"


def test_the_running_backend_expires_history_by_itself(backend):
    backend.visit(plain_blocks())
    age(backend, 92)
    backend.service.close()
    with Served(backend.home.path) as served:
        eventually(lambda: not served.call("GET", "/api/v1/admin/listings")["listings"])


def test_a_new_period_applies_at_once(backend):
    backend.visit(plain_blocks())
    age(backend, 400)
    backend.ok("PATCH", "admin/settings", {"history_days": None})
    assert backend.sql("SELECT count(*) FROM listings") == [(1,)]
    backend.ok("PATCH", "admin/settings", {"history_days": 365})
    assert backend.sql("SELECT count(*) FROM listings") == [(0,)]


def test_a_visit_renews_a_listing(backend):
    backend.visit(plain_blocks())
    age(backend, 400)
    backend.visit(plain_blocks()[:1])
    backend.service.expire_history()
    assert backend.sql("SELECT seen FROM listings") == [(7,)]


def test_an_edited_review_leaves_no_old_score(backend):
    backend.visit([block("REDITED", PLAIN[0])])
    backend.visit([block("REDITED", PLAIN[1])])
    assert backend.sql("SELECT digest FROM scores") == [(digest(normalise(PLAIN[1])),)]


def test_badges_do_not_wait_for_erasing(backend):
    answers = []
    with backend.service.listings.erasing():
        tab = threading.Thread(target=lambda: answers.append(backend.visit(plain_blocks())))
        tab.start()
        tab.join(60)
        assert answers[0]["summary"]["seen"] == 7
    assert backend.sql("SELECT * FROM listings") == []
