"""Which rows are the same review. A shop shows one review under every variant of a product."""

from collections.abc import Hashable, Iterator, Sequence

from unshill.core.reviews import Review

# Two people can well post the same few words, or none, on one day.
_TELLING_LENGTH = 30
# An update adds to a text. Rows whose ids a spreadsheet has rounded to one begin differently.
_OPENING = 30


def _names(review: Review) -> Iterator[Hashable]:
    text = review.text.strip()
    if review.key:
        yield review.key
    elif review.id:
        yield "id", review.id, text[:_OPENING]
    elif len(text) >= _TELLING_LENGTH:
        yield text, review.date, review.rating, review.reviewer
    if review.reviewer:
        yield "double post", review.reviewer, text[:_OPENING]


def first_appearances(reviews: Sequence[Review]) -> list[int]:
    """For each row of one listing, the index of the first row that is the same review."""
    seen: dict[Hashable, int] = {}
    firsts = []
    for index, review in enumerate(reviews):
        names = list(_names(review))
        firsts.append(min((seen[name] for name in names if name in seen), default=index))
        seen |= dict.fromkeys(names, firsts[-1])
    return firsts
