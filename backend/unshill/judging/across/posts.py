"""Which rows with one text are separate reviews, and which are one review shown or posted again."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from unshill.judging.across.rings import Joined

NO_ITEM = -1
# People do post one review on two or three things that they bought together. Beyond that it is an advert.
_MOST_REPOSTS = 3
_MOST_UNDATED_REPOSTS = 2


class Post(NamedTuple):
    """What tells one row from another. Names and texts are hashes, and 0 is unknown."""

    item: int
    reviewer: int
    id: int
    text: int
    day: int
    tenths_of_stars: int
    verified: int


def variants(rings: Iterable[Sequence[Post]], items: int) -> Joined:
    """Items that show the same reviews by several people are variants of one product."""
    families = Joined(items)
    first_witness: dict[tuple[int, int], int] = {}
    for ring in rings:
        shown_on: defaultdict[Post, set[int]] = defaultdict(set)
        for post in ring:
            if post.item != NO_ITEM:
                shown_on[post._replace(item=NO_ITEM, id=0)].add(post.item)
        for post, shown in shown_on.items():
            witness = post.reviewer or post.day or post.text
            for pair in pairwise(sorted(shown)):
                if first_witness.setdefault(pair, witness) != witness:
                    families.join(*pair)
    return families


def separate_reviews(ring: Sequence[Post], families: Joined) -> list[Hashable]:
    """For each post, a name that is shared by the posts that count as one review."""
    by_author: defaultdict[Hashable, list[int]] = defaultdict(list)
    ids_seen: defaultdict[tuple[int, int], dict[int, int]] = defaultdict(dict)
    for index, post in enumerate(ring):
        if post.reviewer:
            by_author[post.reviewer].append(index)
            continue
        # With no name to go by, one day means one author. Ids may be mere row numbers, so they part only
        # the reviews of one item.
        ids = ids_seen[post.item, post.day]
        nth = ids.setdefault(post.id, len(ids)) if post.day else post.id
        by_author[post.day, nth].append(index)

    names: list[Hashable] = [None] * len(ring)
    for author, indexes in enumerate(by_author.values()):
        posts = [ring[index] for index in indexes]
        places = [_place(post, index, families) for post, index in zip(posts, indexes, strict=True)]
        has_one_id = posts[0].id and all(post.id == posts[0].id for post in posts)
        most = _MOST_REPOSTS if posts[0].day or posts[0].reviewer else _MOST_UNDATED_REPOSTS
        is_advert = len(set(places)) > most and not (has_one_id or all(p.verified for p in posts))
        for index, place in zip(indexes, places, strict=True):
            names[index] = (author, place) if is_advert else author
    return names


def _place(post: Post, index: int, families: Joined) -> int:
    if post.item != NO_ITEM:
        return families.root(post.item)
    return NO_ITEM if post.reviewer else NO_ITEM - 1 - index
