"""Options that the training commands share."""

from pathlib import Path

import click

FOLDER = click.Path(file_okay=False, path_type=Path)
DATA_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)

data_option = click.option("--data", required=True, type=DATA_FOLDER, help="The folder of data sets.")
