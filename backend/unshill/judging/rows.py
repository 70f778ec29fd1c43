"""Judges rows from a file or a script."""

from collections import defaultdict
from collections.abc import Sequence

from unshill.core.reviews import Judgement, Review
from unshill.judging.analysis import Analyser


def judge_rows(analyser: Analyser, reviews: Sequence[Review]) -> list[Judgement]:
    """Rows that share an `item` are one listing, and a row without one stands alone."""
    readings = analyser.read(reviews)
    by_item: defaultdict[str, list[int]] = defaultdict(list)
    for row, review in enumerate(reviews):
        by_item[review.item or ""].append(row)
    judged: dict[int, Judgement] = {}
    for item, rows in by_item.items():
        own, read = [reviews[row] for row in rows], [readings[row] for row in rows]
        found = (
            analyser.judge_listing(own, readings=read).judgements if item else analyser.judge_apart(own, read)
        )
        judged.update(zip(rows, found, strict=True))
    return [judged[row] for row in range(len(reviews))]
