"""Which rows are the same review. Amazon shows one review under every variant of a product."""

from collections.abc import Hashable, Sequence

from unshill.core.reviews import Review

# Two people can well post the same few words, or none, on one day.
_TELLING_LENGTH = 60


def _key(review: Review, index: int) -> Hashable:
    if name := review.key or review.id:
        return name
    text = review.text.strip()
    if not text:
        return index
    author = (review.reviewer_reviews, review.reviewer_friends) if len(text) < _TELLING_LENGTH else None
    return text, review.date, review.rating, author


def first_appearances(reviews: Sequence[Review]) -> list[int]:
    """For each row of one listing, the index of the first row that is the same review."""
    seen: dict[Hashable, int] = {}
    return [seen.setdefault(_key(review, index), index) for index, review in enumerate(reviews)]
