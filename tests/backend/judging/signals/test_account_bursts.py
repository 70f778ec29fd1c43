import pytest

from tests.backend.judging.listing import codes, day, judge, ordinary, verdicts
from unshill.core.reviews import Review
from unshill.judging.summary import summarise


def newcomers(days, rating=5):
    return [Review(text="", rating=rating, date=day(n), reviewer_reviews=1, reviewer_friends=0) for n in days]


REGULARS = ordinary(reviewer_reviews=80, reviewer_friends=20)


@pytest.mark.parametrize("rating", [1, 5])
def test_four_new_accounts_on_one_day_are_suspicious(rating):
    reviews = newcomers([40] * 4, rating) + REGULARS
    results = judge(reviews)
    assert verdicts(results) == ["suspicious"] * 4 + ["no_signs"] * 8
    assert summarise(reviews, results).grade == "D"


def test_three_are_only_mentioned():
    result = judge(newcomers([40] * 3) + REGULARS)[0]
    assert result.verdict == "no_signs"
    assert "account_burst" in codes(result)


@pytest.mark.parametrize(
    "others",
    [
        newcomers([10, 50, 90, 130]),
        newcomers([40] * 4, rating=4),
        ordinary(rating=5, date=day(9), reviewer_reviews=60),
    ],
    ids=["spread out", "moderate", "established"],
)
def test_what_is_no_burst(others):
    assert not any("account_burst" in codes(result) for result in judge(others + REGULARS))


def test_a_busy_place_where_newcomers_are_usual():
    regulars = [Review(text="", rating=4, date=day(n // 12), reviewer_reviews=50) for n in range(720)]
    assert set(verdicts(judge(newcomers([n // 4 for n in range(240)]) + regulars))) == {"no_signs"}
