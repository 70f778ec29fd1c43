from tests.backend.judging.listing import TOO_SHORT, burst, flagged, judge, judge_one, ordinary, with_planted


def test_brevity_alone_counts_for_nothing():
    assert judge_one("Fine.", TOO_SHORT).fake_probability is None


def test_a_table_without_any_text_is_not_brief():
    assert flagged(with_planted(burst([100] * 8, text="")).judgements) == list(range(8))
    assert flagged(judge(burst([100] * 8, text="") + ordinary(text=""), TOO_SHORT)) == []
