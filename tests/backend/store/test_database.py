import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event

from tests.backend.server.helpers import ASSISTANT, TOASTER, block, plain_blocks
from unshill.store import revisions
from unshill.store.database import Database, NewerDatabase
from unshill.store.schema import metadata

OLD_DATABASES = Path(__file__).parents[2] / "fixtures" / "databases"
# What the first release stored, but for the names that are folded for searching.
RELEASED = {
    "listings": "id, site, url, name, average, rating_count, star_shares, visited_at, seen, grade",
    "reviews": "listing, key, id, digest, first_seen, verdict, rating, date, verified, vine, "
    "reviewer_reviews, reviewer_friends, title, text",
    "scores": "digest, version, log_odds, engine, skipped",
    "corrections": "review, listing, fake, made_at, text",
    "daily_counts": "*",
}


def test_the_migrations_build_the_declared_schema(tmp_path):
    with closing(Database(tmp_path / "a b%#.db")) as database, database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"


@pytest.mark.parametrize("journal", ["wal", "delete"])
def test_a_newer_database_is_refused_untouched(tmp_path, journal):
    path = tmp_path / "newer.db"
    Database(path).close()
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(f"PRAGMA journal_mode = {journal}")
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = path.read_bytes()
    with pytest.raises(NewerDatabase, match="newer version"):
        Database(path)
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]


def old_database(revision, path):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((OLD_DATABASES / f"{revision}.sql").read_text(encoding="utf-8"))
        connection.execute("PRAGMA journal_mode = WAL")


def contents(path):
    with closing(sqlite3.connect(path)) as connection:
        return {
            name: connection.execute(f"SELECT {columns} FROM {name}").fetchall()
            for name, columns in RELEASED.items()
        }


@pytest.mark.parametrize("revision", revisions.known()[:-1])
def test_a_database_from_each_earlier_schema_opens_whole(backend, revision):
    """A new migration fails here until a dump of the schema before it is among the fixtures."""
    backend.service.close()
    backend.home.database.unlink()
    old_database(revision, backend.home.database)
    before = contents(backend.home.database)
    assert all(before.values())
    Database(backend.home.database).close()
    assert revisions.of(backend.home.database) == revisions.known()[-1]
    assert contents(backend.home.database) == before
    backend.start()
    assert len(backend.service.listings.outdated()) == len(before["listings"])
    backend.service.rejudge_outdated()
    assert backend.service.listings.outdated() == []
    assert contents(backend.home.database)["corrections"] == before["corrections"]
    for search in ("grosse", "lantern", "b0toaster1"):
        assert len(backend.ok("GET", "admin/listings", query_string={"search": search})["listings"]) == 1
    answer = backend.visit([block("RPITCH", ASSISTANT), block("RNEW", "Fine.")])
    assert (answer["summary"]["seen"], answer["reviews"][0]["correction"]) == (5, False)
    assert backend.ok("GET", "admin/overview")["totals"]["seen"] == len(before["reviews"]) + 1


def test_an_upgrade_that_is_killed_changes_nothing(tmp_path):
    path = tmp_path / "old.db"
    old_database("0001", path)
    before = contents(path)
    script = """if True:
        import os, pathlib, sqlalchemy, sys
        from unshill.store.database import Database

        @sqlalchemy.event.listens_for(sqlalchemy.Engine, "after_cursor_execute")
        def die(connection, cursor, statement, *_):
            if statement.startswith("CREATE TRIGGER"):
                os._exit(9)

        Database(pathlib.Path(sys.argv[1]))
    """
    assert subprocess.run([sys.executable, "-c", script, path]).returncode == 9
    assert revisions.of(path) == "0001"
    with closing(Database(path)) as database:
        assert database.problem is None
    assert contents(path) == before


def test_too_old_a_sqlite_is_named_and_the_file_is_left_as_it_was(tmp_path, monkeypatch):
    path = tmp_path / "unshill.sqlite3"
    old_database("0001", path)
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    with closing(Database(path)) as database:
        assert "3.34 or later" in database.problem
    assert revisions.of(path) == "0001"


def test_a_database_deleted_under_the_backend_is_made_anew(backend):
    backend.visit(plain_blocks())
    try:
        for file in backend.home.path.glob("unshill.sqlite3*"):
            file.unlink()
    except PermissionError:
        pytest.skip("this system does not let an open file be deleted")
    backend.visit(plain_blocks()[:2], TOASTER)
    backend.restart()
    assert backend.sql("SELECT seen FROM listings") == [(2,)]


@pytest.mark.parametrize("pragma", ["max_page_count = 1", "query_only = ON"], ids=["disk full", "read-only"])
def test_badges_come_when_history_cannot_be_written(backend, pragma):
    backend.visit(plain_blocks())
    database = backend.service.database
    database.close()
    event.listen(database._engine, "connect", lambda connection, _: connection.execute(f"PRAGMA {pragma}"))
    answer = backend.visit([block(f"RNEW{n}", f"{ASSISTANT} {n}") for n in range(30)], TOASTER)
    assert all(review["ai_written"] for review in answer["reviews"])
    assert "cannot be kept" in database.problem
    backend.restart()
    assert backend.sql("SELECT seen FROM listings") == [(7,)]


def test_badges_come_when_the_database_cannot_be_opened(backend):
    backend.service.close()
    backend.home.database.unlink()
    backend.home.database.mkdir()
    backend.start()
    assert backend.visit(plain_blocks())["summary"]["grade"] == "A"
    refused = backend.admin.post("/api/v1/corrections", json={"listing": "a", "review": "b", "fake": True})
    assert (refused.status_code, refused.json["error"]["code"]) == (409, "history_unavailable")
