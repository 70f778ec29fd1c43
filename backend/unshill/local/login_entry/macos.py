"""A launch agent, which launchd loads at login."""

import plistlib
from pathlib import Path

from unshill.local.home import write_private

_LABEL = "local.unshill"


def add(command: list[str]) -> str:
    path = _agent()
    path.parent.mkdir(parents=True, exist_ok=True)
    write_private(path, _content(command))
    return str(path)


def holds(command: list[str]) -> bool:
    return _agent().read_bytes() == _content(command)


def remove() -> None:
    _agent().unlink()


def _content(command: list[str]) -> bytes:
    # launchd throttles every other type of process, and a page is waiting for this one.
    agent = {"Label": _LABEL, "ProgramArguments": command, "RunAtLoad": True, "ProcessType": "Interactive"}
    return plistlib.dumps(agent)


def _agent() -> Path:
    return Path.home() / "Library" / "LaunchAgents" / f"{_LABEL}.plist"
