"""Starts the backend at login. Each system's module has the same `add` and `remove`."""

import sys
from pathlib import Path

from unshill.local.home import Home

if sys.platform == "win32":
    from unshill.local.login_entry import windows_registry as _system
elif sys.platform == "darwin":
    from unshill.local.login_entry import macos as _system
else:
    from unshill.local.login_entry import freedesktop as _system


def turn_on(home: Home, port: int) -> str:
    """Returns where the entry is. The data folder is spelt out, because a login reads no shell profile."""
    python = Path(sys.executable)
    if sys.platform == "win32":
        python = python.with_name("pythonw.exe")  # opens no console
    # -P keeps a stray module in the login's working folder from being imported.
    return _system.add([str(python), "-P", "-m", "unshill.autostart", str(port), str(home.path)])


def turn_off() -> bool:
    """Whether it was on."""
    try:
        _system.remove()
    except FileNotFoundError:
        return False
    return True
