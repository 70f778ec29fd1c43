import datetime
import random

import pytest

from tests.backend.tables.samples import TEXTS
from unshill.core.reviews import Review
from unshill.judging.across import rings
from unshill.judging.across.survey import Survey
from unshill.judging.rows import without_placeholder

TEXT = TEXTS[0]
REWORDED = TEXT.replace("badly", "loudly").replace("no joke", "honestly")


def day(number):
    return datetime.date(2019, 3, 1) + datetime.timedelta(number)


def elsewhere(reviews):
    """What each row is told, and for each listing, who praised others."""
    reviews = list(map(without_placeholder, reviews))
    survey = Survey(reviews.__getitem__, len(reviews), lambda _: None)
    copies, praised = {}, {}
    for rows in filter(len, [*survey.listings, survey.apart]):
        found = survey.elsewhere(rows, [reviews[row] for row in rows])
        copies |= {rows[place]: told for place, told in found.copies.items()}
        praised[reviews[rows[0]].item] = {name: len(items) for name, items in found.praised.items()}
    return [copies.get(row) for row in range(len(reviews))], praised


def others(reviews):
    return [told.others if told else 0 for told in elsewhere(reviews)[0]]


def posted(items, text=TEXT, **fields):
    """A list gives each row its own value."""
    return [
        Review(text=text, item=item, **{k: v[n] if isinstance(v, list) else v for k, v in fields.items()})
        for n, item in enumerate(items)
    ]


def test_exact_reworded_and_disguised_copies_are_one_ring():
    texts = [TEXT, REWORDED, TEXT.upper(), TEXT.replace("o", "о"), TEXTS[1]]
    *ring, unrelated = elsewhere([Review(text=text, date=day(n)) for n, text in enumerate(texts)])[0]
    assert (len(set(ring)), ring[0].others, unrelated) == (1, 3, None)


def test_only_copies_outside_the_listing_are_counted():
    assert others(posted("aab", reviewer=["x", "y", "z"])) == [1, 1, 2]


@pytest.mark.parametrize(
    "reviews",
    [
        posted("abcdef", "Great product, works as described, would buy it again", reviewer=list("uvwxyz")),
        posted("abcdef", id="R1", date=day(0)),
        posted("abcdef", verified=True, date=day(0)),
        posted("abc", id=["1", "2", "3"], date=day(0)),
        posted("abcdef", reviewer="u1") + posted("abcdef", TEXTS[1], reviewer="u2"),
        posted("abc", reviewer="u1", date=[day(0), day(9), day(20)]),
        posted("a", date=day(0)) + posted("b", REWORDED, date=day(0)),
        posted([None] * 6, reviewer="u1"),
    ],
    ids=["stock", "one id", "bought", "one day", "variants", "repost", "edited repost", "exported again"],
)
def test_what_is_not_a_copy(reviews):
    assert not any(others(reviews))


def test_one_account_on_many_items_is_an_advert():
    assert others(posted("abcd", reviewer="u1", date=day(0))) == [3] * 4


def test_a_placeholder_is_not_one_person():
    assert others(posted("ab", reviewer="Amazon Customer", date=[day(0), day(1)])) == [1, 1]


def test_the_victim_of_one_late_copy_is_left_alone():
    assert others(posted("ab", date=[day(0), day(200)])) == [0, 1]


def test_accounts_that_praise_several_items():
    def review(item, reviewer, rating, text):
        return Review(text=text, item=item, reviewer=reviewer, rating=rating, date=day(0))

    reviews = [
        review(item, name, 5, f"Good {item}") for item in "abc" for name in ("u1", "John", "Anonymous")
    ]
    reviews += [review("a", "u2", 5, "Good"), review("b", "u2", 2, "Bad")]
    reviews += [review(item, "u3", 5, "Shown on each variant") for item in "ab"]
    assert elsewhere(reviews)[1] == {"a": {"u1": 2}, "b": {"u1": 2, "u2": 1}, "c": {"u1": 2}}


def test_the_comparisons_grow_in_step_with_the_rows(monkeypatch):
    compared, are_copies = [], rings._are_copies
    monkeypatch.setattr(rings, "_are_copies", lambda *pair: compared.append(1) or are_copies(*pair))
    chance, words = random.Random(0), " ".join(TEXTS).split()
    texts = [" ".join(chance.choices(words, k=30)) for _ in range(1000)] + [TEXT] * 1000
    assert others([Review(text=text) for text in texts]) == [0] * 1000 + [999] * 1000
    assert len(compared) < 1100
