"""`unshill doctor`"""

import platform

import click

from unshill import __version__
from unshill.cli import checkup
from unshill.local import find_backend
from unshill.local.home import Home

_COLOURS: dict[checkup.State, str] = {"ok": "green", "note": "yellow", "FAILED": "red"}


@click.command("doctor")
@click.option("--port", type=click.IntRange(1, 65535), help="The port to try.  [default: the one last used]")
def command(port: int | None) -> None:
    """Check the model, device, database, port and pairing, and say what to do.

    Nothing is changed. The exit status is 1 if a check fails.
    """
    home, failed = Home(), False
    click.echo(f"Unshill {__version__}, Python {platform.python_version()}, {platform.platform(terse=True)}")
    for subject, state, message in checkup.examine(home, port or find_backend.last_port(home)):
        click.echo(f"{subject:<9}{click.style(f'{state:<7}', _COLOURS[state])}{message}")
        failed |= state == "FAILED"
    if failed:
        raise click.ClickException("A check failed. Its line says what to do.")
