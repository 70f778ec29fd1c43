"""The user's columns with the judgement beside them, as JSON Lines or CSV."""

import csv
import json
import re
import secrets
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from unshill.core.reviews import Verdict
from unshill.judging.analysis import Analyser
from unshill.tables.options import AUTOMATIC, ReadOptions, TableError
from unshill.tables.scoring import Result, judge_table
from unshill.tables.table import Progress, open_table

_ADDED_COLUMNS = ("verdict", "fake_probability", "ai_probability", "ai_written", "reasons", "engine", "error")
_BAD_ROWS_KEPT = 1000
_FORMULA = re.compile(r"[\t\r\n]|[\s\x00-\x1f\ufeff]*[=+\-@＝＋－＠]")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(?:[.,][0-9]+)?")


class BadRow(NamedTuple):
    number: int
    message: str


@dataclass(slots=True)
class Outcome:
    scored: int = 0
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    bad_count: int = 0
    # Only the first thousand; the output names them all.
    bad_rows: list[BadRow] = field(default_factory=list)

    def tally(self, results: Iterable[Result]) -> Iterator[Result]:
        """Counts results as they pass."""
        for row, judgement in results:
            if judgement:
                self.scored += 1
                self.verdicts[judgement.verdict] += 1
            else:
                self.bad_count += 1
                if len(self.bad_rows) < _BAD_ROWS_KEPT:
                    self.bad_rows.append(BadRow(row.number, str(row.error)))
            yield row, judgement


def csv_cell(value: object) -> str:
    """The value as text that no spreadsheet takes for a formula."""
    if value is None:
        return ""
    text = json.dumps(value, ensure_ascii=False) if isinstance(value, bool | list | dict) else str(value)
    return f"'{text}" if _FORMULA.match(text) and not _NEGATIVE_NUMBER.fullmatch(text) else text


def _kept_name(name: str, added: Collection[str], own: Collection[str]) -> str:
    """A user's column called "verdict" is kept as "input_verdict"."""
    if name in added:
        while (name := f"input_{name}") in own:
            pass
    return name


def json_line(result: Result) -> str:
    row, judgement = result
    added = judgement.as_dict() if judgement else {"row": row.number, "error": row.error}
    reserved = {*added, *_ADDED_COLUMNS}
    return json.dumps(
        {_kept_name(name, reserved, row.cells): cell for name, cell in row.cells.items()} | added
    )


def _added_cells(result: Result) -> list[object]:
    row, judgement = result
    if judgement is None:
        return [*[None] * (len(_ADDED_COLUMNS) - 1), f"Row {row.number}: {row.error}"]
    return [
        judgement.verdict,
        judgement.fake_probability,
        judgement.ai_probability,
        judgement.ai_written,
        " ".join(reason.text for reason in judgement.reasons),
        judgement.engine,
        None,
    ]


def write_csv(results: Iterable[Result], names: list[str], destination: Path) -> None:
    """An earlier file of that name is replaced only by a complete one."""
    partial = destination.with_name(f".{secrets.token_hex(4)}.part")
    try:
        # Without the byte-order mark, Excel shows accents wrongly.
        with partial.open("x", encoding="utf-8-sig", errors="replace", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(
                [*(csv_cell(_kept_name(name, _ADDED_COLUMNS, names)) for name in names), *_ADDED_COLUMNS]
            )
            for result in results:
                writer.writerow(map(csv_cell, [*map(result[0].cells.get, names), *_added_cells(result)]))
        partial.replace(destination)
    except OSError as error:
        raise TableError(f"{destination} cannot be written: {error.strerror or error}.") from error
    finally:
        partial.unlink(missing_ok=True)


def score_file(
    source: Path,
    destination: Path,
    analyser: Analyser,
    options: ReadOptions = AUTOMATIC,
    on_progress: Progress | None = None,
) -> Outcome:
    """Writes CSV. `on_progress` gets the number of rows done so far. Raises TableError."""
    outcome = Outcome()
    with open_table(source, options) as table:
        write_csv(outcome.tally(judge_table(table, analyser, on_progress)), table.column_names, destination)
    return outcome
