from tests.backend.judging.listing import TOO_SHORT, codes, judge_one


def probability(**fields):
    return judge_one("", TOO_SHORT, **fields).fake_probability


def test_a_new_account_alone_is_no_sign_and_a_low_number():
    result = judge_one("", TOO_SHORT, reviewer_reviews=1, reviewer_friends=0, rating=5)
    assert (result.verdict, codes(result)) == ("not_judged", ["new_account", "too_short"])
    assert "1 review and 0 friends" in result.reasons[0].text
    assert result.fake_probability < 0.25


def test_more_history_always_ranks_lower():
    ranked = [
        probability(reviewer_reviews=count, reviewer_friends=count) for count in (1, 2, 30, 31, 900, 901)
    ]
    assert ranked == sorted(set(ranked), reverse=True)


def test_a_missing_count_is_not_zero():
    assert probability(reviewer_reviews=40) < probability(reviewer_reviews=40, reviewer_friends=0)
    assert "new_account" not in codes(judge_one(reviewer_friends=0))


def test_a_new_account_corroborates():
    assert (
        judge_one("Sure! Here's a 5-star review: great.", reviewer_reviews=1, reviewer_friends=0).verdict
        == "likely_fake"
    )
