"""`unshill autostart`"""

import click

from unshill.local import find_backend, login_entry
from unshill.local.home import Home


@click.group("autostart")
def command() -> None:
    """Start the backend at login, or stop doing so."""


@command.command()
@click.option("--port", type=click.IntRange(1, 65535), help="[default: the one last used]")
def on(port: int | None) -> None:
    """Start the backend at each login, with the present data folder."""
    home = Home()
    port = port or find_backend.last_port(home)
    try:
        entry = login_entry.turn_on(home, port)
    except OSError as error:
        raise click.ClickException(f"Autostart was not turned on: {error}.") from error
    click.echo(f"From your next login, Unshill starts on port {port} with the data in {home.path}.")
    click.echo(f"The entry is {entry}.")


@command.command()
def off() -> None:
    """Stop starting the backend at login."""
    try:
        was_on = login_entry.turn_off()
    except OSError as error:
        raise click.ClickException(f"Autostart was not turned off: {error}.") from error
    click.echo("Unshill no longer starts at login." if was_on else "Autostart was off already.")
