import pytest

from tests.backend.judging.listing import TEXTS, codes, judge_one


@pytest.mark.parametrize(
    "sentence",
    [
        "I got this at a discount in  exchange for my honest\nreview.",
        "The publisher sent an advance copy for an unbiased review.",
        "They provided a free sample for me to test and review.",
        "[This review was collected as part of a promotion.]",
    ],
)
def test_a_disclosure_is_shown_but_flags_nothing(sentence):
    result = judge_one(f"{TEXTS[0]} {sentence}")
    assert (result.verdict, codes(result)[0]) == ("no_signs", "incentive")
    assert result.fake_probability == judge_one().fake_probability
    assert [passage in sentence for passage in result.highlights] == [True]


@pytest.mark.parametrize(
    "sentence",
    [
        "I did not receive a discount in exchange for this review.",
        "The seller offered me a gift card in exchange for a five star review.",
        "All the other reviews were written in exchange for an honest review, so beware.",
        "I got free shipping. Here is my honest review.",
    ],
)
def test_denials_and_warnings_are_no_disclosure(sentence):
    assert "incentive" not in codes(judge_one(sentence))
