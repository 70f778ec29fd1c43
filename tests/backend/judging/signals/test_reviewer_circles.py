from tests.backend.judging.listing import codes, flagged, judge, ordinary
from unshill.judging.evidence import Elsewhere

FANS = [review.model_copy(update={"reviewer": str(n)}) for n, review in enumerate(ordinary(rating=5))]


def with_praise(*listings):
    return judge(FANS, elsewhere=Elsewhere(praised={str(n): set(own) for n, own in enumerate(listings)}))


def test_three_accounts_that_praise_the_same_listings_are_suspicious():
    results = with_praise("ab", "abc", "ab", "az")
    assert flagged(results) == [0, 1, 2]
    assert (
        results[0].reasons[0].text
        == "This account and 2 others here also gave five stars to the same 2 other listings."
    )


def test_a_couple_is_only_mentioned():
    results = with_praise("ab", "ab")
    assert (flagged(results), codes(results[0])[0]) == ([], "reviewer_circle")


def test_keen_reviewers_who_meet_by_chance_are_no_circle():
    assert "reviewer_circle" not in codes(with_praise("abcdef", "abghij", "abklmn")[0])
