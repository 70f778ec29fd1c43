from tests.backend.judging.listing import TEXTS, TOO_SHORT, codes, judge_one


def test_unverified_only_moves_the_number():
    verified, unknown, unverified = (judge_one(verified=label) for label in (True, None, False))
    assert verified.fake_probability < unknown.fake_probability < unverified.fake_probability < 0.15
    assert unverified.verdict == "no_signs"


def test_vine_is_a_neutral_label():
    text = TEXTS[0] + " I received this for free in exchange for my honest review."
    vine = judge_one(text, vine=True, verified=False)
    assert codes(vine) == ["vine", "no_ai_signs"]
    assert vine.fake_probability == judge_one().fake_probability


def test_a_verified_label_is_too_little_to_judge_by():
    assert judge_one("Great!", TOO_SHORT, verified=True).verdict == "not_judged"
