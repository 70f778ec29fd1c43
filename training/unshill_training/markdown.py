"""Writes measured figures into the docs, so that none is typed by hand."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import click

DOCS = Path(__file__).parents[2] / "docs"
_START, _END = "<!-- figures -->", "<!-- /figures -->"


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(str(cell).replace("|", "/") for cell in line) + " |" for line in lines)


def write_figures(page: Path, figures: str) -> None:
    """Replaces what stands between the page's markers. Outside a checkout there is no page to write."""
    if not page.is_file():
        return
    before, _, rest = page.read_text(encoding="utf-8").partition(_START)
    _, found, after = rest.partition(_END)
    if not found:
        raise click.ClickException(f"{page} lacks the markers {_START} and {_END}.")
    page.write_text("\n".join([before + _START, figures, _END + after]), encoding="utf-8")
