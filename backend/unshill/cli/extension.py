"""`unshill extension`"""

from pathlib import Path

import click

from unshill.local import extension_folder
from unshill.local.command import command as command_line
from unshill.local.extension_zips import write_zips
from unshill.local.find_backend import last_port
from unshill.local.home import Home

_STEPS = """\
Load this folder into your browser:
  {folder}

Chromium: open chrome://extensions, turn on Developer mode, click Load unpacked.
Firefox:  open about:debugging#/runtime/this-firefox, click Load Temporary Add-on, choose manifest.json.
Then pair it on the page that `{command} serve` opens.
"""


@click.command("extension")
@click.option(
    "--out",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    help="Where the zips go.  [default: in the data folder]",
)
def command(out: Path | None) -> None:
    """Show the folder to load into the browser, and write a zip for each browser's store."""
    home = Home()
    try:
        home.prepare()
        click.echo(
            _STEPS.format(folder=extension_folder.prepare(home, last_port(home)), command=command_line(home))
        )
        zips = write_zips(out or home.store_zips)
    except OSError as error:
        raise click.ClickException(f"{error.filename} cannot be written: {error.strerror}.") from error
    click.echo("Only for submitting to the Chrome Web Store and Firefox Add-ons:")
    for path in zips.values():
        click.echo(f"  {path}")
