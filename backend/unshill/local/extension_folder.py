"""The folder that the user loads into the browser, and the key that ties it to this backend."""

import json
import os
import secrets
from contextlib import suppress
from pathlib import Path

from unshill.local.command import command
from unshill.local.home import KEY_FILE, Home, write_private

_PACKAGE = Path(__file__).resolve().parents[1]
_IN_WHEEL = _PACKAGE / "extension"
SOURCE = _IN_WHEEL if _IN_WHEEL.is_dir() else _PACKAGE.parents[1] / "extension"
_OWN_FILES = ".unshill-files.json"
_BROWSER_READS = (".css", ".html", ".js", ".json", ".png", ".svg")


def location(home: Home) -> Path:
    """The user's own checkout is loaded in place. Anything that other accounts may share is copied."""
    return SOURCE if SOURCE != _IN_WHEEL and os.access(SOURCE, os.W_OK) else home.extension


def contents(folder: Path) -> dict[str, bytes]:
    """The extension's files by relative name, without the key or what editors and file managers leave."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("[!.]*"))
        if path.suffix in _BROWSER_READS and path.name != KEY_FILE
    }


def prepare(home: Home, port: int) -> Path:
    """Beside its key, the extension finds how to start the backend, and where that listens."""
    folder = location(home)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    about = json.dumps({"key": install_key(folder), "command": command(home), "port": port})
    # If the folder cannot be written, what an earlier start left has to do.
    with suppress(OSError):
        if folder != SOURCE:
            _refresh(folder)
        if (folder / KEY_FILE).read_bytes() != about.encode():
            write_private(folder / KEY_FILE, about)
    return folder.resolve()  # where the Microsoft Store's Python really put it


def install_key(folder: Path) -> str:
    """It only signs an offer to pair, so a new one costs no browser its pairing."""
    path = folder / KEY_FILE
    with suppress(FileNotFoundError, ValueError, LookupError, TypeError):
        return str(json.loads(path.read_bytes())["key"])
    key = secrets.token_hex(32)
    write_private(path, json.dumps({"key": key}))
    return key


def outdated_files(copy: Path) -> dict[str, bytes]:
    """What should be in them."""
    present = contents(copy)
    return {name: content for name, content in contents(SOURCE).items() if present.get(name) != content}


def _refresh(copy: Path) -> None:
    """In place, because Chromium knows an unpacked extension, and so its pairing, by its path."""
    wanted, written_before = sorted(contents(SOURCE)), []
    with suppress(FileNotFoundError, ValueError):
        written_before = json.loads((copy / _OWN_FILES).read_bytes())
    for name, content in outdated_files(copy).items():
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        write_private(copy / name, content)
    if written_before != wanted:
        for name in contents(copy):
            if name in written_before and name not in wanted:
                (copy / name).unlink()
        write_private(copy / _OWN_FILES, json.dumps(wanted))
