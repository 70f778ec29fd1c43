from tests.backend.judging.listing import codes, flagged, judge, ordinary
from unshill.judging.evidence import Elsewhere

FANS = [review.model_copy(update={"reviewer": str(n)}) for n, review in enumerate(ordinary(rating=5))]


def with_praise(*listings):
    return judge(FANS, elsewhere=Elsewhere(praised={str(n): set(own) for n, own in enumerate(listings)}))


def test_five_accounts_that_praise_the_same_listings_are_suspicious():
    results = with_praise("abc", "abcd", "abc", "abc", "abc", "az")
    assert flagged(results) == [0, 1, 2, 3, 4]
    assert "and 4 others here also gave five stars to the same 3 other listings" in results[0].reasons[0].text


def test_a_few_friends_are_only_mentioned_and_a_couple_not_at_all():
    results = with_praise("ab", "ab", "ab", "yz", "yz")
    assert flagged(results) == []
    assert ["reviewer_circle" in codes(result) for result in results[:5]] == [True] * 3 + [False] * 2


def test_keen_reviewers_who_meet_by_chance_are_no_circle():
    assert "reviewer_circle" not in codes(with_praise("abcdef", "abghij", "abklmn")[0])
