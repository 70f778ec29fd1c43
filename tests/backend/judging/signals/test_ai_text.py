import pytest

from tests.backend.judging.listing import FOREIGN, MACHINE, TOO_SHORT, codes, day, detector, judge_one
from unshill.models.detector import TextScore


def above_threshold(margin):
    return TextScore(detector().threshold("standard") + margin, "svm")


def test_ai_text_alone_is_a_neutral_label():
    result = judge_one(score=above_threshold(0.1))
    assert (result.verdict, result.ai_written, codes(result)) == ("no_signs", True, ["ai_written"])
    assert result.reasons[0].leaning == "neutral"
    assert judge_one(score=MACHINE).fake_probability < 0.1


def test_just_below_the_threshold_is_not_flagged():
    result = judge_one(score=above_threshold(-0.1))
    assert (result.verdict, result.ai_written) == ("no_signs", False)


def test_nothing_before_2020_is_ai_written():
    result = judge_one(score=TextScore(1e6, "svm"), date="2019-12-31")
    assert (result.verdict, result.ai_written, codes(result)) == ("no_signs", False, ["predates_ai"])
    assert result.ai_probability < 0.01


def test_before_chatbots_it_takes_far_stronger_signs():
    before, after = (judge_one(score=above_threshold(2), date=date) for date in ("2022-11-30", "2022-12-01"))
    assert (before.ai_written, after.ai_written) == (False, True)
    assert before.ai_probability < after.ai_probability / 2
    assert judge_one(score=MACHINE, date="2020-01-01").ai_written


@pytest.mark.parametrize(("altered", "code"), [("cut", "cut_short"), ("translated", "translated")])
def test_text_that_the_site_altered_is_not_taken_for_ai(altered, code):
    result = judge_one(score=MACHINE, altered=altered)
    assert (result.verdict, result.ai_probability, codes(result)) == ("not_judged", None, [code])


def test_no_date_means_today():
    assert judge_one(score=above_threshold(1)) == judge_one(score=above_threshold(1), date=day(900))


@pytest.mark.parametrize("score", [TOO_SHORT, FOREIGN])
def test_unjudged_text_says_why_also_beside_other_evidence(score):
    alone, with_profile = judge_one(score=score, rating=5), judge_one(score=score, reviewer_reviews=50)
    assert (alone.verdict, alone.fake_probability, alone.ai_probability) == ("not_judged", None, None)
    assert (with_profile.verdict, with_profile.ai_probability) == ("no_signs", None)
    assert score.skipped in codes(alone)
    assert score.skipped in codes(with_profile)
