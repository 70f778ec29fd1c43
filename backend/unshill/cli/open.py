"""`unshill open`"""

import click

from unshill.local import find_backend
from unshill.local.access import LINK_MINUTES
from unshill.local.home import Home


@click.command()
@click.option("--no-browser", is_flag=True, help="Only print the one-time link.")
def command(no_browser: bool) -> None:
    """Open the admin page, logged in."""
    home = Home()
    try:
        link = find_backend.request_link(home)
    except find_backend.NotRunning as error:
        raise click.ClickException(str(error)) from error
    show_link(link)
    if not no_browser:
        find_backend.open_in_browser(home, link)


def show_link(link: str) -> None:
    click.echo(f"This link logs you in, once, within {LINK_MINUTES} minutes:\n  {link}")
