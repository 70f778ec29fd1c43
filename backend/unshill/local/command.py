"""What to type on this computer to run Unshill, which is seldom on the PATH."""

import shlex
import shutil
import sys
import sysconfig
from pathlib import Path

from unshill.local.home import Home


def command(home: Home) -> str:
    """For a new terminal, up to the subcommand. On Windows that is PowerShell."""
    script = _script()
    if sys.platform == "win32":
        folder = f"$env:UNSHILL_HOME={_for_powershell(home.path)}; " if home.is_chosen else ""
        return folder + (f"& {_for_powershell(script)}" if script else "unshill")
    folder = f"UNSHILL_HOME={_for_sh(home.path)} " if home.is_chosen else ""
    return folder + (_for_sh(script) if script else "unshill")


def _script() -> Path | None:
    """None where its name is enough."""
    folders = (
        sysconfig.get_path("scripts"),
        sysconfig.get_path("scripts", sysconfig.get_preferred_scheme("user")),
    )
    own = next((Path(found) for folder in folders if (found := shutil.which("unshill", path=folder))), None)
    # pipx and uv link to it from the PATH. An activated environment is on the PATH of one terminal only.
    found = shutil.which("unshill")
    return None if own and found and Path(found).parent != own.parent and own.samefile(found) else own


def _for_sh(path: Path) -> str:
    if path.is_relative_to(Path.home()):
        return f"~/{shlex.quote(str(path.relative_to(Path.home())))}"
    return shlex.quote(str(path))


def _for_powershell(path: Path) -> str:
    return "'" + str(path).replace("'", "''") + "'"
