"""The data folder, and the files in it."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

KEY_FILE = "install-key.json"
LOG_HEADING = "Unshill's messages since the last login\n"
_DRAFT = ".unshill-draft"


class HomeError(Exception):
    """The message is for the user."""


class Home:
    """It may be a folder that holds the user's own files, so only what Unshill made is changed or deleted."""

    def __init__(self, path: Path | None = None) -> None:
        chosen = path or os.environ.get("UNSHILL_HOME")
        self.is_chosen = bool(chosen)
        self.path = (
            Path(chosen or platformdirs.user_data_path("unshill", appauthor=False)).expanduser().resolve()
        )
        self.database = self.path / "unshill.sqlite3"
        self.secret = self.path / "secret"
        self.settings = self.path / "settings.json"
        self.browsers = self.path / "browsers.json"
        self.temporary = self.path / "unshill-temporary"
        self.layer = self.path / "personal-layer.npz"
        self.layer_lock = self.path / "personal-layer.lock"
        self.extension = self.path / "extension"
        self.store_zips = self.path / "for-stores"
        self.autostart_log = self.path / "autostart.log"
        self.told_of_gpu = self.path / "told-of-gpu"
        self.lock = self.path / "server.lock"
        self.running = self.path / "server.json"
        self.last_port = self.path / "last-port"
        # Ubuntu's browsers are snaps, which may not read hidden folders.
        has_snaps = not chosen and (Path.home() / "snap").is_dir()
        self.login_page = (Path.home() if has_snaps else self.path) / "unshill-login.html"
        # A copy that a browser has loaded must not move, and a folder without our key is not our copy.
        if not os.access(self.extension / KEY_FILE, os.F_OK):
            other = self.login_page.with_name("unshill-extension")
            if has_snaps or os.access(self.extension, os.F_OK) or os.access(other, os.F_OK):
                self.extension = other

    @property
    def settings_advice(self) -> str:
        return (
            f"{self.settings} is damaged, or is not Unshill's. Mend it, or move or delete it: "
            "your history stays, and is kept for as long as before."
        )

    @property
    def browsers_advice(self) -> str:
        return f"{self.browsers} is damaged, or is not Unshill's. Delete it or move it, and pair again."

    def prepare(self) -> None:
        """A folder that the user named keeps its mode. Each file in it is private by itself."""
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        mode = self.path.stat().st_mode
        if mode & 0o077 and not self.is_chosen:
            self.path.chmod(mode & 0o700)

    def refuse_foreign_files(self) -> None:
        """Before the first start in a folder: it must hold nothing under a name that a backend overwrites."""
        if self.database.exists() or self.read_secret():
            return
        for path in (self.running, self.lock, self.last_port, self.autostart_log):
            if (
                path.is_file()
                and path.stat().st_size
                and not path.read_bytes().startswith(LOG_HEADING.encode())
            ):
                raise HomeError(f"{path} is not Unshill's. Move it, or set UNSHILL_HOME to another folder.")

    @contextmanager
    def holding_temporary_files(self) -> Iterator[None]:
        """Those of this process, which must hold the lock. What a killed backend left goes first."""
        shutil.rmtree(self.temporary, ignore_errors=True)
        if not self.is_chosen:
            shutil.rmtree(self.path / "uploads", ignore_errors=True)  # version 0.2's
        usual = tempfile.tempdir
        with suppress(OSError):
            self.temporary.mkdir(mode=0o700, exist_ok=True)
        # Even if nothing can be written here: an upload is then refused, not put into the system's folder.
        tempfile.tempdir = str(self.temporary if self.temporary.is_dir() else self.path)
        try:
            yield
        finally:
            tempfile.tempdir = usual
            shutil.rmtree(self.temporary, ignore_errors=True)

    def remove_login_page(self) -> None:
        with suppress(OSError):
            self.login_page.unlink()

    def read_secret(self) -> str | None:
        """None if there is none yet, or it has been emptied."""
        secret = self.secret.read_bytes().strip() if self.secret.exists() else b""
        if secret and not re.fullmatch(b"[0-9a-f]{64}", secret):
            raise HomeError(
                f"{self.secret} is damaged, or is not Unshill's. "
                "Move it away, start Unshill and pair your browsers again."
            )
        return secret.decode() or None


def write_private(path: Path, content: str | bytes) -> None:
    """Replaces the file all at once with one that only the user can read."""
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=f"{path.name}.", suffix=_DRAFT)
    draft = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def remove_drafts(path: Path) -> None:
    """What a kill during `write_private` left. Nothing may be writing the file meanwhile."""
    for draft in path.parent.glob(f"{path.name}.*"):
        # Version 0.2 gave them only the eight random characters.
        if re.fullmatch(rf"\.[a-z0-9_]{{8}}({re.escape(_DRAFT)})?", draft.name.removeprefix(path.name)):
            draft.unlink(missing_ok=True)
