"""Which text may be used for what."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from unshill.core.text import digest, normalise
from unshill.models.readable import MIN_WORDS
from unshill_training.files import read_rows

WRITTEN = Path(__file__).with_name("written")
TEST_SPLITS = ("test", "test-unseen")
# No model learns from these. A threshold set on familiar sources flags more strangers than it should.
HELD_OUT_SOURCES = {"amazon-pesticides", "yelp-2013-phoenix", "supplements-llama3"}
_MORE_HELD_OUT_PEOPLE = ("li2014", "yelp-filter/text")
_WRITTEN_DEV_EVERY = 8


@dataclass(frozen=True, slots=True)
class Row:
    text: str  # normalised
    kind: str  # "human", "unlabelled", or how a machine wrote it
    source: str
    domain: str
    generator: str
    words: int  # in the text as it was written

    @property
    def human(self) -> bool:
        return self.kind == "human"


@dataclass(frozen=True)
class Corpus:
    train: list[Row]
    dev: list[Row]
    held_out: list[Row]
    unlabelled: list[Row]


def to_row(fields: dict[str, Any], **overrides: str) -> Row:
    fields = fields | overrides
    return Row(
        normalise(fields["text"]),
        fields.get("kind") or "human",
        fields.get("source", ""),
        fields.get("domain", ""),
        fields.get("generator") or "",
        len(fields["text"].split()),
    )


def read_split(data: Path, split: str) -> list[Row]:
    return [to_row(fields) for fields in read_rows(data / "authorship" / f"{split}.jsonl.gz")]


def _written() -> Iterator[Row]:
    for path in sorted(WRITTEN.glob("*.jsonl")):
        for line in path.read_text(encoding="utf-8").splitlines():
            yield to_row(json.loads(line), source=path.stem)


def fingerprint(text: str) -> str:
    """Equal for copies of a text that differ in case, spacing or punctuation."""
    return digest(re.sub(r"[^a-z]+", "", text.lower()))


def load_corpus(data: Path) -> Corpus:
    taken = {fingerprint(row.text) for split in TEST_SPLITS for row in read_split(data, split)}

    def claim(rows: Iterable[Row]) -> list[Row]:
        """Keeps the rows that no earlier set, and no test split, has."""
        kept = []
        for row in rows:
            if row.words >= MIN_WORDS and (key := fingerprint(row.text)) not in taken:
                taken.add(key)
                kept.append(row)
        return kept

    train, dev, ours = read_split(data, "train"), read_split(data, "dev"), list(_written())
    held_out = claim(row for row in train + dev if row.source in HELD_OUT_SOURCES)
    for name in _MORE_HELD_OUT_PEOPLE:
        held_out += claim(to_row(fields, source=name) for fields in read_rows(data / f"{name}.jsonl.gz"))
    dev = claim(dev + [row for row in ours if int(fingerprint(row.text), 16) % _WRITTEN_DEV_EVERY == 0])
    train = claim(train + ours)
    wild = claim(to_row(fields, kind="unlabelled") for fields in read_rows(data / "wild.jsonl.gz"))
    return Corpus(train, dev, held_out, wild)
