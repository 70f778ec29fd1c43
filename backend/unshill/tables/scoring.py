"""Judges a table in batches: each listing whole, the results in the file's order."""

from collections.abc import Callable, Iterable, Iterator

from pydantic import TypeAdapter

from unshill.core.reviews import Judgement
from unshill.judging.analysis import Analyser
from unshill.judging.rows import judge_rows
from unshill.tables.table import Progress, Row, Table

# Enough to keep a GPU busy, and few enough that a page being judged meanwhile does not wait long.
BATCH_ROWS = 512
_JUDGEMENT = TypeAdapter(Judgement)

Result = tuple[Row, Judgement | None]


def judge_table(table: Table, analyser: Analyser, on_progress: Progress | None = None) -> Iterator[Result]:
    """Every row, with no judgement if it is bad. `on_progress` gets the number of rows done so far."""
    done = 0

    def advance(rows: int) -> None:
        nonlocal done
        done += rows
        if on_progress:
            on_progress(done)

    def judge(rows: list[Row]) -> dict[int, Judgement]:
        reviews = {row.number: row.review for row in rows if row.review}
        judgements = judge_rows(analyser, list(reviews.values())) if reviews else []
        advance(len(rows))
        return dict(zip(reviews, judgements, strict=True))

    # A listing's rows may be anywhere in the file, so listings are judged first and their results put aside.
    database = table.database
    database.execute("CREATE TABLE IF NOT EXISTS judgements (number INTEGER PRIMARY KEY, judgement BLOB)")
    for batch in _batches((row for row in table.rows_with_item() if row.review), _item):
        stored = ((number, _JUDGEMENT.dump_json(judgement)) for number, judgement in judge(batch).items())
        database.executemany("REPLACE INTO judgements VALUES (?, ?)", stored)

    for batch in _batches(table.rows(), lambda row: row.number):
        judged = judge([row for row in batch if not _item(row)])
        for number, judgement in database.execute(
            "SELECT * FROM judgements WHERE number BETWEEN ? AND ?", (batch[0].number, batch[-1].number)
        ):
            judged[number] = _JUDGEMENT.validate_json(judgement)
        yield from ((row, judged.get(row.number)) for row in batch)


def _item(row: Row) -> str | None:
    return row.review.item if row.review else None


def _batches(rows: Iterable[Row], group: Callable[[Row], object]) -> Iterator[list[Row]]:
    """Never splits a group."""
    batch: list[Row] = []
    for row in rows:
        if len(batch) >= BATCH_ROWS and group(row) != group(batch[-1]):
            yield batch
            batch = []
        batch.append(row)
    if batch:
        yield batch
