"""The `unshill` command."""

import importlib
import io
import sys

import click

from unshill import __version__

# Summed up here, so that `unshill --help` imports none of them.
COMMANDS = {
    "serve": "Start the backend.",
    "open": "Open the admin page, logged in.",
    "extension": "Show the folder to load, and zip the extension for the stores.",
    "autostart": "Start the backend at login, or stop doing so.",
    "doctor": "Check the installation, and say what to do.",
    "score": "Judge a file of reviews.",
    "scan": "Judge the reviews in saved pages.",
    "retrain": "Learn from your corrections and labels.",
}


class _LazyGroup(click.Group):
    """Imports only the command that runs, so that scoring a file does not pay for the web stack."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"unshill.cli.{cmd_name}").command
        return command


@click.group(cls=_LazyGroup)
@click.version_option(__version__)
def main() -> None:
    """Spot fake and AI-written reviews, on your own computer."""
    # Redirected on Windows, output is in a code page, which may lack a letter of a path or a review.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
