"""Reads a user's file of labelled reviews."""

import dataclasses
import heapq
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from unshill.core.reviews import Review
from unshill.core.text import normalise
from unshill.learning.examples import Example, Label, predates_ai
from unshill.tables import ReadOptions, Table, TableError, open_table, values
from unshill.tables.columns import FIELDS, listed, simplify
from unshill.tables.options import AUTOMATIC

MOST_LABELS = 2000
_WARNINGS_SHOWN = 10

# CG and OR are the labels of the best-known data set.
_SPELLINGS: dict[Label, str] = {
    "ai": "ai, ai written, ai generated, machine, machine written, machine generated, computer generated,"
    " generated, cg, llm, gpt, chatgpt, bot, synthetic",
    "human": "human, human written, person, people, not ai, non ai, original, or",
    "fake": "fake, likely fake, deceptive, spam",
    "not_fake": "not fake, real, genuine, authentic, truthful, honest, legit, not spam",
}
_MEANINGS = {simplify(word): label for label, words in _SPELLINGS.items() for word in words.split(",")}
_OPPOSITE: dict[Label, Label] = {"ai": "human", "human": "ai", "fake": "not_fake", "not_fake": "fake"}
_SURELY_LABELS = ("label", "labels", "groundtruth", "truth", "class")
_PERHAPS_LABELS = ("target", "authorship", "writtenby", "classification", "verdict", "type", "category")


@dataclass
class Labels:
    examples: list[Example] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def read_labels(
    source: Path | BinaryIO, options: ReadOptions = AUTOMATIC, column: str | None = None
) -> Labels:
    """A sample to learn a personal layer from. Raises TableError."""
    with _reading(source, options, column, ("text", "date")) as reader:
        # By hash, because such files are often sorted by their label.
        sample = heapq.nsmallest(MOST_LABELS, reader, key=lambda row: zlib.crc32(row[0].text.encode()))
    warnings = reader.warnings()
    if reader.usable > len(sample):
        warnings.append(
            f"{len(sample):,} of the file's {reader.usable:,} labelled rows were drawn, for speed."
        )
    examples = [Example(normalise(review.text), label, predates_ai(review.date)) for review, label in sample]
    return Labels(examples, warnings)


def read_labelled(
    source: Path, options: ReadOptions, column: str | None
) -> tuple[list[tuple[Review, Label]], list[str]]:
    """Every labelled review as it was written, and the warnings. Raises TableError."""
    with _reading(source, options, column, ("text", "rating", "item")) as reader:
        rows = list(reader)
    return rows, reader.warnings()


@contextmanager
def _reading(
    source: Path | BinaryIO, options: ReadOptions, column: str | None, fields: Sequence[str]
) -> Iterator["_Reader"]:
    # An odd value in a field that is not needed must not cost a row its label.
    unread = {name: "" for name in FIELDS if name not in (*fields, "more_text")}
    with open_table(source, dataclasses.replace(options, columns=unread | dict(options.columns))) as table:
        reader = _Reader(table, _label_column(table.column_names, column))
        yield reader
    if not reader.usable:
        problem = f"No row has a usable label in column {reader.column!r}."
        raise TableError(" ".join([problem, *reader.warnings()]))


def _meaning_of_yes(column: str) -> Label | None:
    return _MEANINGS.get(simplify(column).removeprefix("is").removesuffix("review"))


def _label_column(names: Sequence[str], chosen: str | None) -> str:
    if chosen:
        ranks = [[name for name in names if simplify(name) == simplify(chosen)]]
    else:
        ranks = [
            [name for name in names if simplify(name) in _SURELY_LABELS],
            [name for name in names if _meaning_of_yes(name)],
            [name for name in names if simplify(name) in _PERHAPS_LABELS],
        ]
    match next(filter(None, ranks), []):
        case [name]:
            return name
        case []:
            wanted = repr(chosen) if chosen else "with labels"
            problem = f"There is no column {wanted}; the file has {listed(names)}."
        case rivals:
            problem = f"The labels could be in {listed(rivals)}."
    raise TableError(f"{problem} Name the one with the labels with --label-column NAME.")


class _Reader:
    def __init__(self, table: Table, column: str) -> None:
        self.column = column
        self.usable = 0
        self._table = table
        self._yes = _meaning_of_yes(column)
        self._left_out = 0
        # By cause: the first row, and how many there are.
        self._problems: dict[str, list[int]] = {}

    def __iter__(self) -> Iterator[tuple[Review, Label]]:
        for row in self._table.rows():
            try:
                if row.review is None:
                    raise ValueError(row.error)
                label = self._label(row.cells.get(self.column))
            except ValueError as problem:
                self._left_out += 1
                if str(problem) in self._problems or len(self._problems) < _WARNINGS_SHOWN:
                    self._problems.setdefault(str(problem), [row.number, 0])[1] += 1
            else:
                self.usable += 1
                yield row.review, label

    def _label(self, cell: object) -> Label:
        if (text := values.label(cell)) is None:
            raise ValueError("it has no label")
        if label := _MEANINGS.get(simplify(text)):
            return label
        try:
            yes = values.boolean(text)
        except ValueError:
            raise ValueError(
                f"the label {text[:40]!r} is not known; use ai, human, fake or not fake"
            ) from None
        if self._yes is None:
            raise ValueError(
                f"the label {text!r} could mean either; rename the column to is_ai, is_human or is_fake"
            )
        return self._yes if yes else _OPPOSITE[self._yes]

    def warnings(self) -> list[str]:
        lines = [
            f"Left out row {first}{f' and {count - 1:,} like it' if count > 1 else ''}: {cause}."
            for cause, (first, count) in self._problems.items()
        ]
        if unnamed := self._left_out - sum(count for _, count in self._problems.values()):
            lines.append(f"Further rows left out: {unnamed:,}.")
        return lines
