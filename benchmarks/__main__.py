"""Times Unshill through each interface and rewrites docs/performance.md: make bench DATA=DIR"""

import random
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks import browser, commands, engines
from unshill_training.files import read_rows
from unshill_training.markdown import DOCS, table, write_figures
from unshill_training.options import data_option


def _like_live_reviews(data: Path) -> list[str]:
    """Long reviews and human ones are the cheapest to settle, so a set of only those would flatter us."""
    texts = [row["text"] for row in read_rows(data / "wild.jsonl.gz") if "long" not in row["source"]]
    dev = read_rows(data / "authorship" / "dev.jsonl.gz")
    chance = random.Random(0)
    texts += chance.sample([row["text"] for row in dev if row.get("kind") == "fresh"], len(texts) // 19)
    chance.shuffle(texts)
    return texts


@click.command()
@data_option
def main(data: Path) -> None:
    texts = _like_live_reviews(data)
    results = []
    for benchmark in (engines.over_http, engines.svm_in_bulk, commands.files, commands.start, browser.badges):
        with TemporaryDirectory() as folder:
            results += benchmark(texts, Path(folder))
    figures = table(["What", "Unshill", "Stock approach (how much faster Unshill is)"], results)
    click.echo(figures)
    write_figures(DOCS / "performance.md", figures)


main()
