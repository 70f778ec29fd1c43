"""An XDG autostart entry. Linux and BSD desktops run it, directly or as a systemd unit."""

import re
from pathlib import Path

import platformdirs

from unshill.local.home import write_private


def add(command: list[str]) -> str:
    # The specification has escapes for these, but GLib or systemd misreads them, and then nothing starts.
    for argument in command:
        if found := re.search(r'["`$%\\\n]', argument):
            raise OSError(f"Some desktops cannot start a path with {found[0]!r} in it. Rename {argument}")
    path = _entry()
    path.parent.mkdir(parents=True, exist_ok=True)
    write_private(path, _content(command))
    return str(path)


def holds(command: list[str]) -> bool:
    return _entry().read_bytes() == _content(command)


def remove() -> None:
    _entry().unlink()


def _content(command: list[str]) -> bytes:
    line = " ".join(f'"{argument}"' for argument in command)
    return f"[Desktop Entry]\nType=Application\nName=Unshill\nExec={line}\n".encode()


def _entry() -> Path:
    return platformdirs.user_config_path() / "autostart" / "unshill.desktop"
