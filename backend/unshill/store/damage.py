"""What becomes of a damaged database: it is kept under another name, and its corrections are rescued."""

import itertools
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import Connection

from unshill.store import corrections
from unshill.store.revisions import peek

_CORRECTION = TypeAdapter(corrections.Correction)


def is_sign(error: BaseException | None) -> bool:
    # Garbage in place of a text, or of the schema, fails in Python rather than in SQLite.
    if isinstance(error, UnicodeDecodeError) or str(error).startswith("Could not decode"):
        return True
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def set_aside(path: Path) -> Path:
    stamp = time.strftime("%Y%m%d-%H%M%S")
    names = (path.with_name(f"damaged-{stamp}-{number}-{path.name}") for number in itertools.count(1))
    kept = next(name for name in names if not name.exists())
    for suffix in ("", "-wal", "-shm"):
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").rename(f"{kept}{suffix}")
    return kept


def erase_set_aside(path: Path) -> None:
    for kept in path.parent.glob(f"damaged-*-{path.name}*"):
        kept.unlink(missing_ok=True)


def rescue_corrections(kept: Path, connection: Connection) -> None:
    """As many as can be read. Browsing brings the history back, but not these."""
    with suppress(sqlite3.Error, UnicodeDecodeError), closing(peek(kept)) as damaged:
        damaged.execute("PRAGMA writable_schema = ON")  # makes SQLite put up with a file that was cut short
        damaged.row_factory = sqlite3.Row
        for row in map(dict, damaged.execute("SELECT * FROM corrections")):
            with suppress(ValidationError, KeyError, AttributeError):
                # The file may be from before revision 0003.
                whole = row if "site" in row else row | corrections.added_in_0003(row["listing"], row["text"])
                corrections.restore(connection, _CORRECTION.validate_python(whole))


def notice(path: Path) -> str | None:
    """Lasts as long as the file does: nobody may have been watching when it was set aside."""
    kept = max(path.parent.glob(f"damaged-*-{path.name}"), default=None)
    if kept is None:
        return None
    return (
        "The database was damaged, so history started afresh, with the corrections that could still be read. "
        f"The damaged file is kept as {kept}. Move or delete it to end this message."
    )
