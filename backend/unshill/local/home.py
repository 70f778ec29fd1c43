"""The data folder, and the files in it."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs


class Home:
    def __init__(self, path: Path | None = None) -> None:
        chosen = path or os.environ.get("UNSHILL_HOME")
        self.path = (
            Path(chosen or platformdirs.user_data_path("unshill", appauthor=False)).expanduser().resolve()
        )
        self.database = self.path / "unshill.sqlite3"
        self.secret = self.path / "secret"
        self.settings = self.path / "settings.json"
        self.browsers = self.path / "browsers.json"
        self.uploads = self.path / "uploads"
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
        if has_snaps and not os.access(self.extension, os.F_OK):  # one that is loaded already must not move
            self.extension = Path.home() / "unshill-extension"

    def prepare(self) -> None:
        """Creates the folder, and closes it to other accounts even if it was there before."""
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        mode = self.path.stat().st_mode
        if mode & 0o077:
            self.path.chmod(mode & 0o700)

    def remove_login_page(self) -> None:
        with suppress(OSError):
            self.login_page.unlink()

    def read_secret(self) -> str:
        if not self.secret.exists() or not self.secret.read_bytes().strip():
            write_private(self.secret, secrets.token_hex(32))
        return self.secret.read_text(encoding="ascii").strip()


def write_private(path: Path, content: str | bytes) -> None:
    """Replaces the file all at once with one that only the user can read."""
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=f"{path.name}.")
    draft = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
