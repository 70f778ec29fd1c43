import pytest

from tests.backend.judging.listing import codes, judge_one

COMPLAINT = (
    "Terrible. It broke on the first day and doesn't work. A waste of money, I returned it. Do not buy."
)
PRAISE = "Excellent! Works perfectly and I love it. Amazing quality, highly recommend, best purchase ever."


@pytest.mark.parametrize(("text", "rating"), [(COMPLAINT, 5), (PRAISE, 1)])
def test_a_contradiction_only_moves_the_number(text, rating):
    result = judge_one(text, rating=rating)
    assert (result.verdict, codes(result)[0]) == ("no_signs", "stars_contradict_text")
    assert result.fake_probability > judge_one(text).fake_probability


@pytest.mark.parametrize(
    ("text", "rating"),
    [
        (COMPLAINT, 1),
        (PRAISE, 5),
        (COMPLAINT, 3),
        ("Never disappointed, no problems, not bad at all.", 5),
        ("", 1),
    ],
)
def test_stars_that_fit(text, rating):
    assert "stars_contradict_text" not in codes(judge_one(text, rating=rating))
