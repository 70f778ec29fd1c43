"""The `unshill` command."""

import importlib

import click

from unshill import __version__

COMMANDS = ("open", "retrain", "scan", "score", "serve")


class _LazyGroup(click.Group):
    """Imports only the command that runs, so that scoring a file does not pay for the web stack."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"unshill.cli.{cmd_name}").command
        return command


@click.group(cls=_LazyGroup)
@click.version_option(__version__)
def main() -> None:
    """Spot fake and AI-written reviews, on your own computer."""
