"""The folder that the user loads into the browser, and the key that ties it to this backend."""

import json
import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from unshill.home import Home, write_private

_PACKAGE = Path(__file__).resolve().parent
_IN_WHEEL = _PACKAGE / "extension"
SOURCE = _IN_WHEEL if _IN_WHEEL.is_dir() else _PACKAGE.parents[1] / "extension"
KEY_FILE = "install-key.json"


def prepare(home: Home) -> Path:
    """The user's own checkout is loaded in place. Anything that other accounts may share is copied."""
    folder = SOURCE
    if SOURCE == _IN_WHEEL or not os.access(SOURCE, os.W_OK):
        folder = home.extension
        # If the data folder cannot be written, the copy from an earlier start has to do.
        with suppress(OSError):
            no_key = shutil.ignore_patterns(KEY_FILE)
            shutil.copytree(SOURCE, folder, ignore=no_key, dirs_exist_ok=True, copy_function=shutil.copyfile)
    install_key(folder)
    return folder


def install_key(folder: Path) -> str:
    path = folder / KEY_FILE
    if not path.exists():
        write_private(path, json.dumps({"key": secrets.token_hex(32)}))
    return str(json.loads(path.read_bytes())["key"])
