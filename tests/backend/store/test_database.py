import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event

from tests.backend.web.helpers import ASSISTANT, TOASTER, block, plain_blocks
from unshill.store.database import Database, NewerDatabase
from unshill.store.schema import metadata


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


def test_a_damaged_database_is_set_aside(backend):
    backend.service.close()
    backend.home.database.write_bytes(b"not a database at all" * 100)
    backend.start()
    (kept,) = backend.home.path.glob("damaged-*.sqlite3")
    assert kept.read_bytes() == b"not a database at all" * 100
    assert kept.name in backend.service.database.notice
    backend.visit(plain_blocks())
    assert backend.sql("SELECT seen FROM listings") == [(7,)]


def test_damage_found_later_costs_no_badges_and_is_set_aside_at_the_next_start(backend):
    backend.visit(plain_blocks())
    ((root,),) = backend.sql("SELECT rootpage FROM sqlite_master WHERE name = 'reviews'")
    backend.service.close()
    with backend.home.database.open("r+b") as file:
        file.seek((root - 1) * 4096)
        file.write(b"\xff" * 4096)
    backend.start()
    assert backend.visit(plain_blocks())["summary"]["seen"] == 7
    assert "Restart" in backend.service.database.problem
    backend.restart()
    assert "damaged" in backend.service.database.notice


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
