"""Starts the backend at login. Each system's module has the same `add`, `holds` and `remove`."""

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
    """Returns where the entry is."""
    # Its writes to the registry go to a private copy, which a login never reads.
    if "PythonSoftwareFoundation.Python" in sys.base_prefix:
        raise OSError(
            "Python from the Microsoft Store cannot add a program to those that start at login. "
            "Install Unshill with a Python from python.org"
        )
    return _system.add(_command(home, port))


def is_on(home: Home, port: int) -> bool:
    """For this installation, data folder and port."""
    try:
        return _system.holds(_command(home, port))
    except OSError:
        return False


def turn_off() -> bool:
    """Whether it was on."""
    try:
        _system.remove()
    except FileNotFoundError:
        return False
    return True


def _command(home: Home, port: int) -> list[str]:
    """The data folder is spelt out, because a login reads no shell profile."""
    python = Path(sys.executable)
    if sys.platform == "win32":
        python = python.with_name("pythonw.exe")  # opens no console
    # -P keeps a stray module in the login's working folder from being imported.
    return [str(python), "-P", "-m", "unshill.autostart", str(port), str(home.path)]
