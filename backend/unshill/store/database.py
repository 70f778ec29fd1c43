"""Opens the SQLite file, brings its schema up to date, and hands out transactions.

A failure lasts only as long as its cause: each transaction tries afresh, so nothing has to poll.
"""

import logging
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import URL, Connection, NullPool, QueuePool, create_engine, event
from sqlalchemy.exc import DBAPIError, IntegrityError, ProgrammingError

from unshill.store import damage, revisions
from unshill.store.revisions import NewerDatabase

__all__ = ["Database", "NewerDatabase", "StoreError"]

log = logging.getLogger(__name__)

_WAIT_SECONDS = 5


class StoreError(Exception):
    """History cannot be read or written just now. The message is for the user."""


class Database:
    """Raises NewerDatabase. Any other failure to open the file is kept in `problem`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.problem: str | None = None  # the latest failure, until a write succeeds
        # Writers queue here: SQLite's own waiting is a poll, which can starve one of them.
        self._writer = threading.Lock()
        self._opening = threading.Lock()
        self._opened: int | None = None  # the file's inode
        self._damaged = self._started = False
        self._to_rescue: Path | None = None
        self._engine = create_engine(
            URL.create("sqlite", database=str(path)),
            connect_args={"timeout": _WAIT_SECONDS, "isolation_level": None},
            max_overflow=-1,
            hide_parameters=True,  # they are reviews, and errors get logged
        )
        event.listen(self._engine, "connect", _configure)
        self._read_only = create_engine(
            "sqlite://", creator=lambda: revisions.peek(path), poolclass=NullPool, hide_parameters=True
        )
        _keep_temporary_files_in(path.parent)
        with suppress(StoreError), self._explained():
            self._open()
        if self._damaged:
            with suppress(StoreError), self._explained():
                self._open()
        self._started = True

    @property
    def notice(self) -> str | None:
        return damage.notice(self.path)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            connection = self._connect()
        except StoreError:
            if self._damaged or not self._has_known_schema():
                raise
            # A file that cannot be written still holds the user's corrections.
            with self._explained():
                connection = self._read_only.connect()
        with self._explained(), connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self._sole_writer(), self._explained(), self._connect() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            changes_before = _changes(connection)
            yield connection
            connection.commit()
            if _changes(connection) > changes_before:  # writing nothing works on a full disk too
                self.problem = None

    def wipe_deleted(self) -> None:
        """Rewrites the file and empties its log. `secure_delete` alone misses copies left by page splits."""
        with self._sole_writer(), self._explained(), self._connect() as connection:
            connection.exec_driver_sql("VACUUM")
            if connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
                raise StoreError("Another program has the database open. Close it and erase again.")

    def close(self) -> None:
        self._engine.dispose()

    def _connect(self) -> Connection:
        with self._opening, self._explained():
            # The user, or `unshill retrain`, may have moved the file. What went into it now would be lost.
            if self._damaged or self._opened is None or self._opened != self._inode():
                try:
                    self._open()
                except NewerDatabase as error:
                    self.problem = str(error)
                    raise StoreError(self.problem) from error
            return self._engine.connect()

    def _open(self) -> None:
        assert isinstance(self._engine.pool, QueuePool)
        if self._engine.pool.checkedout():
            raise StoreError("History is being reopened. Try again in a moment.")
        self._engine.dispose()
        if (self._damaged and self._opened in (None, self._inode())) or self._was_emptied():
            self._to_rescue = damage.set_aside(self.path)
        self._opened, self._damaged = None, False
        if not self.path.exists():
            self._create()
        if revisions.of(self.path) != revisions.known()[-1]:
            with self._engine.connect() as connection:
                revisions.upgrade(connection)
            self._engine.dispose()
        with self._engine.connect() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            connection.exec_driver_sql("DELETE FROM corrections WHERE 0")  # fails if the file is read-only
            if self._to_rescue:
                damage.rescue_corrections(self._to_rescue, connection)
            connection.commit()
        self._opened, self.problem = self._inode(), None
        if self._to_rescue:
            self._to_rescue = None
            self._tell(self.notice)

    def _was_emptied(self) -> bool:
        """SQLite takes an empty file for a new database, and would start afresh without a word."""
        return self.path.is_file() and not self.path.stat().st_size

    def _create(self) -> None:
        self.path.touch(mode=0o600)
        try:
            with closing(sqlite3.connect(self.path)) as connection:
                connection.execute(
                    "PRAGMA journal_mode = WAL"
                )  # writes the header, so that ours is never empty
        except sqlite3.Error:
            self.path.unlink()
            raise

    def _inode(self) -> int | None:
        return self.path.stat().st_ino if self.path.exists() else None

    def _has_known_schema(self) -> bool:
        with suppress(sqlite3.Error, OSError, NewerDatabase):
            return revisions.of(self.path) is not None
        return False

    @contextmanager
    def _sole_writer(self) -> Iterator[None]:
        if not self._writer.acquire(timeout=_WAIT_SECONDS):
            raise StoreError("History is being tidied. Try again in a moment.")
        try:
            yield
        finally:
            self._writer.release()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (IntegrityError, ProgrammingError):
            raise  # our own bug, not the disk's fault
        except (DBAPIError, sqlite3.Error, OSError, UnicodeDecodeError) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            damaged = damage.is_sign(cause)
            self._damaged |= damaged
            if getattr(cause, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_READONLY:
                self._opened = None  # its connections would stay read-only after the file was mended
            # What SQLite says of damage may quote a review.
            problem = f"History cannot be kept in {self.path}: {'it is damaged' if damaged else cause}."
            if not self.problem:
                self._tell(problem)
            self.problem = problem
            raise StoreError(problem) from error

    def _tell(self, message: str | None) -> None:
        if self._started:  # whoever opens the database reports on the opening
            log.warning(message)


def _keep_temporary_files_in(folder: Path) -> None:
    """For the whole process. VACUUM would copy the history to the system's temporary folder."""
    quoted = str(folder).replace("'", "''")
    with suppress(sqlite3.Error, UnicodeError), closing(sqlite3.connect(":memory:")) as connection:
        connection.execute(f"PRAGMA temp_store_directory = '{quoted}'")


def _changes(connection: Connection) -> int:
    return int(connection.exec_driver_sql("SELECT total_changes()").scalar_one())


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in ("journal_mode = WAL", "foreign_keys = ON", "secure_delete = ON"):
        connection.execute(f"PRAGMA {pragma}")
