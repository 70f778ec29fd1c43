"""Opens the SQLite file, brings its schema up to date, and hands out transactions."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import DBAPIError, IntegrityError, ProgrammingError

MIGRATIONS = Path(__file__).with_name("migrations")
_WAIT_SECONDS = 5
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class StoreError(Exception):
    """History cannot be read or written just now. The message is for the user."""


class NewerDatabase(Exception):
    """The message is for the user."""


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.notice: str | None = None  # what happened on opening
        self.problem: str | None = None  # the latest failure, until a write succeeds
        self._damage_marker = path.with_name(f"{path.name}.is-damaged")
        # Writers queue here: SQLite's own waiting is a poll, which can starve one of them.
        self._writer = threading.Lock()
        self._engine = create_engine(
            URL.create("sqlite", database=str(path)),
            connect_args={"timeout": _WAIT_SECONDS, "isolation_level": None},
            max_overflow=-1,
            hide_parameters=True,  # they are reviews, and errors get logged
        )
        event.listen(self._engine, "connect", _configure)
        self._opened = False
        with suppress(StoreError):
            self._open()
        if self._damage_marker.exists():  # found just now
            with suppress(StoreError):
                self._open()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._connection() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self._sole_writer(), self._connection() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            connection.commit()
            self.problem = None

    def wipe_deleted(self) -> None:
        """Rewrites the file and empties its log. `secure_delete` alone misses copies left by page splits."""
        with self._sole_writer(), self._connection() as connection:
            connection.exec_driver_sql("VACUUM")
            if connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
                raise StoreError("Another program has the database open. Close it and erase again.")

    def close(self) -> None:
        self._engine.dispose()

    def _open(self) -> None:
        with self._explained():
            if self._damage_marker.exists():
                self._set_aside()
            if not self.path.exists():
                self.path.touch(mode=0o600)
            known = sorted(file.name.partition("_")[0] for file in MIGRATIONS.glob("versions/[0-9]*.py"))
            revision = self._revision()
            if revision not in (None, *known):
                raise NewerDatabase(
                    f"{self.path} was written by a newer version of Unshill, and has been left as it is. "
                    "Upgrade Unshill, or set UNSHILL_HOME to another folder."
                )
            if revision != known[-1]:
                self._migrate()
        self._opened, self.problem = True, None

    def _revision(self) -> str | None:
        with closing(sqlite3.connect(f"{self.path.as_uri()}?mode=ro", uri=True)) as peek:
            if not peek.execute("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'").fetchone():
                return None
            return str(peek.execute("SELECT version_num FROM alembic_version").fetchone()[0])

    def _migrate(self) -> None:
        # Alembic is slow to import, and most starts have nothing to migrate.
        from alembic import command
        from alembic.config import Config

        with self._engine.connect() as connection:
            # Rebuilding a table drops it, which must not cascade.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            command.upgrade(config, "head")
            connection.commit()
        self._engine.dispose()

    def _set_aside(self) -> None:
        self._engine.dispose()
        kept = self.path.with_name(f"damaged-{time.strftime('%Y%m%d-%H%M%S')}-{self.path.name}")
        for suffix in ("", "-wal", "-shm"):
            with suppress(FileNotFoundError):
                Path(f"{self.path}{suffix}").rename(f"{kept}{suffix}")
        self._damage_marker.unlink()
        self.notice = f"The database was damaged. It has been kept as {kept}, and history starts afresh."

    @contextmanager
    def _sole_writer(self) -> Iterator[None]:
        if not self._writer.acquire(timeout=_WAIT_SECONDS):
            raise StoreError("History is being tidied. Try again in a moment.")
        try:
            yield
        finally:
            self._writer.release()

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        if not self._opened:
            raise StoreError(self.problem)
        with self._explained(), self._engine.connect() as connection:
            yield connection

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (IntegrityError, ProgrammingError):
            raise  # our own bug, not the disk's fault
        except (DBAPIError, sqlite3.Error, OSError) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            self.problem = f"History cannot be kept in {self.path}: {cause}."
            if getattr(cause, "sqlite_errorcode", 0) & 0xFF in _DAMAGED:
                self.problem += " Restart Unshill to set the file aside."
                with suppress(OSError):
                    self._damage_marker.touch()
            raise StoreError(self.problem) from error


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in ("journal_mode = WAL", "foreign_keys = ON", "secure_delete = ON"):
        connection.execute(f"PRAGMA {pragma}")
