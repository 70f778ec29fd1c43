"""History is erased only when its time has really come."""

import sys
import time

import pytest

from tests.backend.server.helpers import PLAIN, files_holding, plain_blocks
from unshill.store.database import Database

DAY = 24 * 3600


@pytest.fixture
def start_after(quick, monkeypatch):
    """Restarts with the clock so many days from the true time, and says how many listings are left."""
    quick.visit(plain_blocks())
    true_time = time.time

    def start(days):
        monkeypatch.setattr(time, "time", lambda: true_time() + days * DAY)
        quick.restart()
        quick.service.expire_history()
        return quick.sql("SELECT count(*) FROM listings")[0][0]

    return start


def test_a_start_with_a_wrong_clock_erases_nothing(start_after):
    assert [start_after(days) for days in (365, 365.1, 0, 365, 0, -3650, 0)] == [1] * 7


def test_after_a_long_absence_history_expires_within_days(start_after):
    assert [start_after(days) for days in (365, 366, 369)] == [1, 1, 0]


def test_history_expires_for_someone_who_starts_once_a_month(start_after):
    assert [start_after(days) for days in (30, 60, 90, 120)] == [1, 1, 1, 0]


def test_a_visit_stamped_in_the_future_expires_too(quick, start_after):
    quick.sql(f"UPDATE listings SET visited_at = visited_at + {3650 * DAY}")
    assert [start_after(days) for days in (0, 92, 96)] == [1, 1, 0]


@pytest.mark.parametrize("noted", [True, False], ids=["noted", "as version 0.2 left it"])
def test_losing_the_settings_does_not_shorten_the_history(quick, start_after, noted):
    quick.ok("PATCH", "admin/settings", {"history_days": None})
    quick.sql(f"UPDATE listings SET visited_at = visited_at - {400 * DAY}")
    quick.visit(plain_blocks(), "https://www.amazon.com/dp/B0TOASTER1")
    if not noted:
        quick.sql("DELETE FROM notes")
    quick.home.settings.unlink()
    assert (start_after(0), quick.ok("GET", "admin/settings")["history_days"]) == (2, None)


def test_an_erasure_that_was_killed_is_finished_at_the_next_start(quick, start_after, monkeypatch):
    wiped, wipe = [], Database.wipe_deleted
    monkeypatch.setattr(Database, "wipe_deleted", lambda _: sys.exit())
    with pytest.raises(SystemExit):
        quick.service.erase_everything()
    assert files_holding(quick.home.path, PLAIN[0])
    monkeypatch.setattr(Database, "wipe_deleted", lambda database: wiped.append(wipe(database)))
    assert (start_after(0), start_after(0), len(wiped)) == (0, 0, 1)
    assert files_holding(quick.home.path, PLAIN[0]) == []


def test_the_rewrite_stays_in_the_data_folder(quick):
    assert quick.sql("PRAGMA temp_store_directory") == [(str(quick.home.path),)]


def test_an_emptied_database_is_reported(quick):
    quick.service.close()
    quick.home.database.write_bytes(b"")
    quick.start()
    assert "started afresh" in quick.visit(plain_blocks())["warning"]
    assert quick.sql("SELECT seen FROM listings") == [(7,)]
