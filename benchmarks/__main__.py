"""Times Unshill through each interface and rewrites docs/performance.md: make bench DATA=DIR"""

import random
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks import browser, commands, engines
from unshill_training.files import read_rows
from unshill_training.markdown import DOCS, table, write_figures
from unshill_training.options import data_option


@click.command()
@data_option
def main(data: Path) -> None:
    texts = [row["text"] for row in read_rows(data / "wild.jsonl.gz")]
    random.Random(0).shuffle(texts)
    results = []
    for benchmark in (engines.over_http, engines.svm_in_bulk, commands.files, commands.start, browser.badges):
        with TemporaryDirectory() as folder:
            results += benchmark(texts, Path(folder))
    figures = table(["", "Unshill", "Stock approach (how much faster Unshill is)"], results)
    click.echo(figures)
    write_figures(DOCS / "performance.md", figures)


main()
