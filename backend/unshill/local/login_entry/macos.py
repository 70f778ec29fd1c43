"""A launch agent, which launchd loads at login."""

import plistlib
from pathlib import Path

from unshill.local.home import write_private

_LABEL = "local.unshill"


def add(command: list[str]) -> str:
    path = _agent()
    path.parent.mkdir(parents=True, exist_ok=True)
    # launchd throttles every other type of process, and a page is waiting for this one.
    agent = {"Label": _LABEL, "ProgramArguments": command, "RunAtLoad": True, "ProcessType": "Interactive"}
    write_private(path, plistlib.dumps(agent))
    return str(path)


def remove() -> None:
    _agent().unlink()


def _agent() -> Path:
    return Path.home() / "Library" / "LaunchAgents" / f"{_LABEL}.plist"
