"""A value under the user's Run key in the registry."""

import subprocess
import sys
import winreg

assert sys.platform == "win32"  # tells mypy to skip the rest elsewhere

_RUN = r"Software\Microsoft\Windows\CurrentVersion\Run"
_NAME = "Unshill"
_LONGEST_COMMAND = 260


def add(command: list[str]) -> str:
    line = subprocess.list2cmdline(command)
    if len(line) > _LONGEST_COMMAND:
        raise OSError(
            f"Windows runs no command of over {_LONGEST_COMMAND} characters at login. "
            "Move Unshill or its data folder to a shorter path"
        )
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, _RUN) as key:
        winreg.SetValueEx(key, _NAME, 0, winreg.REG_SZ, line)
    return rf"HKEY_CURRENT_USER\{_RUN}\{_NAME}"


def holds(command: list[str]) -> bool:
    with winreg.OpenKey(winreg.HKEY_CURRENT_USER, _RUN) as key:
        return bool(winreg.QueryValueEx(key, _NAME)[0] == subprocess.list2cmdline(command))


def remove() -> None:
    with winreg.OpenKey(winreg.HKEY_CURRENT_USER, _RUN, access=winreg.KEY_SET_VALUE) as key:
        winreg.DeleteValue(key, _NAME)
