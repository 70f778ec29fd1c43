"""The folder that the user loads into the browser, and the key that ties it to this backend."""

import json
import os
import secrets
from contextlib import suppress
from pathlib import Path

from unshill.local.home import Home, write_private

_PACKAGE = Path(__file__).resolve().parents[1]
_IN_WHEEL = _PACKAGE / "extension"
SOURCE = _IN_WHEEL if _IN_WHEEL.is_dir() else _PACKAGE.parents[1] / "extension"
KEY_FILE = "install-key.json"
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


def prepare(home: Home) -> Path:
    folder = location(home)
    if folder != SOURCE:
        # If the data folder cannot be written, the copy from an earlier start has to do.
        with suppress(OSError):
            _refresh(folder)
    install_key(folder)
    return folder


def install_key(folder: Path) -> str:
    """It only signs an offer to pair, so a new one costs no browser its pairing."""
    path = folder / KEY_FILE
    with suppress(FileNotFoundError, ValueError, LookupError, TypeError):
        return str(json.loads(path.read_bytes())["key"])
    key = secrets.token_hex(32)
    write_private(path, json.dumps({"key": key}))
    return key


def _refresh(copy: Path) -> None:
    """In place, because Chromium knows an unpacked extension, and so its pairing, by its path."""
    wanted, present = contents(SOURCE), contents(copy)
    for name, content in wanted.items():
        if present.get(name) != content:
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            write_private(copy / name, content)
    for name in present.keys() - wanted.keys():
        (copy / name).unlink()
