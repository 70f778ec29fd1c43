"""Judges rows from a file or a script. Rows that share an `item` are one listing."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple, cast

from unshill.core.arrays import Ints
from unshill.core.reviews import Judgement, Review
from unshill.judging.across.reviewers import is_placeholder
from unshill.judging.across.survey import ReviewAt, Survey
from unshill.judging.analysis import Analyser
from unshill.judging.evidence import Reading
from unshill.judging.summary import Summary

# Enough to keep a GPU busy, and few enough that a page being judged meanwhile does not wait long.
BATCH_ROWS = 512
ReadBatches = Callable[[Analyser, Iterable[Sequence[Review]]], Iterator[list[Reading]]]


class JudgedRows(NamedTuple):
    rows: list[int]
    reviews: Sequence[Review]
    judgements: list[Judgement]
    summary: Summary | None  # None for rows without an item


def judge_rows(analyser: Analyser, reviews: Sequence[Review]) -> list[Judgement]:
    judged: dict[int, Judgement] = {}
    for group in judge_groups(analyser, list(map(without_placeholder, reviews)).__getitem__, len(reviews)):
        judged.update(zip(group.rows, group.judgements, strict=True))
    return [judged[row] for row in range(len(reviews))]


def without_placeholder(review: Review) -> Review:
    if review.reviewer is not None and is_placeholder(review.reviewer):
        return review.model_copy(update={"reviewer": None})
    return review


def read_in_turn(analyser: Analyser, batches: Iterable[Sequence[Review]]) -> Iterator[list[Reading]]:
    return map(analyser.read, batches)


def judge_groups(
    analyser: Analyser,
    review_at: ReviewAt,
    count: int,
    on_surveyed: Callable[[int], None] = lambda _: None,
    read: ReadBatches = read_in_turn,
) -> Iterator[JudgedRows]:
    """Each listing, and then the other rows in their order. Only a few batches are in memory at a time."""
    survey = Survey(review_at, count, on_surveyed)
    apart = (survey.apart[start : start + BATCH_ROWS] for start in range(0, len(survey.apart), BATCH_ROWS))
    being_read: deque[tuple[Ints, list[Review]]] = deque()

    def to_read() -> Iterator[list[Review]]:
        for batch in _batches(chain(survey.listings, apart)):
            groups = [(rows, cast(list[Review], list(map(review_at, rows.tolist())))) for rows in batch]
            being_read.extend(groups)
            yield [review for _, reviews in groups for review in reviews]

    for readings in read(analyser, to_read()):
        while readings:
            rows, reviews = being_read.popleft()
            own, readings = readings[: len(rows)], readings[len(rows) :]
            elsewhere = survey.elsewhere(rows, reviews)
            if reviews[0].item:
                judged = analyser.judge_listing(reviews, readings=own, elsewhere=elsewhere)
                yield JudgedRows(rows.tolist(), reviews, *judged)
            else:
                yield JudgedRows(rows.tolist(), reviews, analyser.judge_apart(reviews, own, elsewhere), None)


def _batches(groups: Iterable[Ints]) -> Iterator[list[Ints]]:
    batch: list[Ints] = []
    size = 0
    for rows in groups:
        batch.append(rows)
        if (size := size + len(rows)) >= BATCH_ROWS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
