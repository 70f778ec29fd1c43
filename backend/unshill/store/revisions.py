"""Which schema a database file has, and how it gets the latest."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection

MIGRATIONS = Path(__file__).with_name("migrations")


class NewerDatabase(Exception):
    """The message is for the user."""


def known() -> list[str]:
    """Oldest first."""
    return sorted(file.name.partition("_")[0] for file in MIGRATIONS.glob("versions/[0-9]*.py"))


def peek(path: Path) -> sqlite3.Connection:
    """A connection that writes nothing, so it works in a read-only folder and on a full disk."""
    log = Path(f"{path}-wal")
    # Unless told that the file will not change, SQLite insists on creating the log.
    mode = "mode=ro" if log.exists() and log.stat().st_size else "mode=ro&immutable=1"
    return sqlite3.connect(f"{path.as_uri()}?{mode}", uri=True, isolation_level=None)


def of(path: Path) -> str | None:
    """None for an empty database. Raises NewerDatabase."""
    with closing(peek(path)) as connection:
        if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'").fetchone():
            return None
        (revision,) = connection.execute("SELECT max(version_num) FROM alembic_version").fetchone()
    if revision not in known():
        raise NewerDatabase(
            f"{path} was written by a newer version of Unshill, and has been left as it is. "
            "Upgrade Unshill, or set UNSHILL_HOME to another folder."
        )
    return str(revision)


def sqlite_problem() -> str | None:
    if sqlite3.sqlite_version_info >= (3, 34):  # every new database passes through revision 0002
        return None
    return f"this Python has SQLite {sqlite3.sqlite_version}; install Unshill with one that has 3.34 or later"


def upgrade(connection: Connection) -> None:
    """All or nothing. The connection is of no use afterwards."""
    if problem := sqlite_problem():
        raise sqlite3.NotSupportedError(problem)
    # Alembic is slow to import, and most starts have nothing to migrate.
    from alembic import command
    from alembic.config import Config

    # Rebuilding a table drops it, which must not cascade.
    connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
    connection.exec_driver_sql("BEGIN IMMEDIATE")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
    connection.commit()
