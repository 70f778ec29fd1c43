"""Looks over all the rows once, and keeps about 150 bytes of each."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence

import numpy as np

from unshill.core.arrays import Ints
from unshill.core.reviews import Review
from unshill.judging.across import sketches
from unshill.judging.across.posts import NO_ITEM, Post, separate_reviews, variants
from unshill.judging.across.reviewers import is_first_name
from unshill.judging.across.rings import find_rings, grouped
from unshill.judging.evidence import Copies, Elsewhere

# None stands for a row that could not be read.
ReviewAt = Callable[[int], Review | None]

# A listing is judged in memory. One that is larger than this is judged period by period.
LARGEST_LISTING = 25_000
_STEP = 512
_MOST_PRAISED = 50
_ORIGINAL_DAYS = 30
_ITEM, _REVIEWER, _DAY, _STARS = map(Post._fields.index, ("item", "reviewer", "day", "tenths_of_stars"))


class Survey:
    def __init__(self, review_at: ReviewAt, count: int, on_progress: Callable[[int], None]) -> None:
        self._posts = np.zeros((count, len(Post._fields)), np.int64)
        self._items: dict[str, int] = {}
        readable, compared, sketched = self._look(review_at, count, on_progress)

        items = self._posts[readable, _ITEM]
        self.apart: Ints = readable[items == NO_ITEM]
        listed = readable[items != NO_ITEM]
        self.listings = [
            part for rows in grouped(listed, items[items != NO_ITEM]) for part in self._parts(rows)
        ]

        def text_at(row: int) -> str:
            review = review_at(row)
            return review.text if review else ""

        def pairs() -> Iterator[tuple[int, int]]:
            ones, others = sketches.candidates(sketched)
            for start in range(0, len(ones), _STEP):
                on_progress(count)
                step = slice(start, start + _STEP)
                yield from zip(compared[ones[step]].tolist(), compared[others[step]].tolist(), strict=True)

        rings = find_rings(pairs(), text_at, count)
        self._families = variants(map(self._posts_at, rings), len(self._items))
        self._ring, self._others = np.zeros(count, np.int32), np.zeros(count, np.int32)
        self._count_copies(rings)
        praise = listed[(self._posts[listed, _REVIEWER] != 0) & (self._posts[listed, _STARS] == 50)]
        self._praise = praise[self._posts[praise, _REVIEWER].argsort(kind="stable")]
        self._praisers = self._posts[self._praise, _REVIEWER]

    def _look(
        self, review_at: ReviewAt, count: int, on_progress: Callable[[int], None]
    ) -> tuple[Ints, Ints, sketches.Sketches]:
        readable, compared = np.zeros(count, bool), np.zeros(count, bool)
        sketched, kept = np.empty((count, sketches.HASHES), np.uint16), 0
        for start in range(0, count, _STEP):
            on_progress(start)
            found = {
                row: review for row in range(start, min(start + _STEP, count)) if (review := review_at(row))
            }
            if found:
                rows = np.array(list(found))
                self._posts[rows] = list(map(self._post, found.values()))
                places, new = sketches.sketch([review.text for review in found.values()])
                readable[rows] = compared[rows[places]] = True
                sketched[kept : kept + len(new)] = new
                kept += len(new)
        return np.flatnonzero(readable), np.flatnonzero(compared), sketched[:kept]

    def _post(self, review: Review) -> tuple[int, ...]:
        return (
            self._items.setdefault(review.item, len(self._items)) if review.item else NO_ITEM,
            hash(review.reviewer.casefold()) if review.reviewer else 0,
            hash(review.id or ""),
            hash(review.text),
            review.date.toordinal() if review.date else 0,
            round(10 * (review.rating or 0)),
            review.verified or 0,
        )

    def _posts_at(self, rows: Ints) -> list[Post]:
        return list(map(Post._make, self._posts[rows].tolist()))

    def _parts(self, rows: Ints) -> list[Ints]:
        if len(rows) <= LARGEST_LISTING:
            return [rows]
        by_date = rows[self._posts[rows, _DAY].argsort(kind="stable")]
        return list(map(np.sort, np.array_split(by_date, -(-len(rows) // LARGEST_LISTING))))

    def _count_copies(self, rings: Sequence[Ints]) -> None:
        listing_of = -1 - np.arange(len(self._posts))
        for number, rows in enumerate(self.listings if rings else ()):
            listing_of[rows] = number
        for rows in rings:
            posts = self._posts_at(rows)
            names = separate_reviews(posts, self._families)
            listings, total = listing_of[rows].tolist(), len(set(names))
            inside: defaultdict[int, set[Hashable]] = defaultdict(set)
            for listing, name in zip(listings, names, strict=True):
                inside[listing].add(name)
            self._ring[rows] = rows[0] + 1
            self._others[rows] = [total - len(inside[listing]) for listing in listings]
            if total == 2:
                # Whoever wrote it long before its one copy appeared is the victim.
                days = self._posts[rows, _DAY]
                self._others[rows[(days > 0) & (days < days.max() - _ORIGINAL_DAYS)]] = 0

    def elsewhere(self, rows: Ints, reviews: Sequence[Review]) -> Elsewhere:
        """For one listing, or for rows that are in none."""
        copies = {
            place: Copies(f"ring-{self._ring[rows[place]]:010x}", int(self._others[rows[place]]))
            for place in self._others[rows].nonzero()[0].tolist()
        }
        return Elsewhere(
            copies, self._praised(rows, reviews) if len(self._praise) and reviews[0].item else {}
        )

    def _praised(self, rows: Ints, reviews: Sequence[Review]) -> dict[str, set[str]]:
        accounts = self._posts[rows, _REVIEWER]
        starts, ends = self._praisers.searchsorted(accounts), self._praisers.searchsorted(accounts, "right")
        praised = {}
        for place in np.flatnonzero(ends - starts > (self._posts[rows, _STARS] == 50)).tolist():
            reviewer = reviews[place].reviewer
            if not reviewer or is_first_name(reviewer):
                continue
            (own,) = self._posts_at(rows[place : place + 1])
            # A variant shows the same words under the same date.
            by_review = {
                (post.text, post.day) if post.text else (post.id, post.item): self._families.root(post.item)
                for post in [*self._posts_at(self._praise[starts[place] : ends[place]][:_MOST_PRAISED]), own]
            }
            if others := set(by_review.values()) - {self._families.root(own.item)}:
                praised[reviewer] = set(map(str, others))
        return praised
