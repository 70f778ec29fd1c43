import pytest

from tests.backend.judging.listing import HUMAN, MACHINE, TOO_SHORT, codes, judge, ordinary
from unshill.core.reviews import Review
from unshill.judging.campaigns.members import Part
from unshill.judging.evidence import Evidence
from unshill.judging.judge import judge as weigh

READ = Evidence(0, None, could_tell=True)


@pytest.mark.parametrize(
    ("evidence", "part", "verdict"),
    [
        ([], None, "not_judged"),
        ([Evidence(2, None, "purchase")], None, "not_judged"),
        ([READ, Evidence(2, None, "purchase")], None, "no_signs"),
        ([Evidence(9, None, "copying")], None, "suspicious"),
        ([Evidence(9, None, "copying")] * 2, None, "suspicious"),
        ([Evidence(3, None, "copying")] * 2, None, "not_judged"),
        ([Evidence(9, None, "copying"), Evidence(1, None, "account")], None, "likely_fake"),
        ([Evidence(9, None, "copying", conclusive=True)], None, "likely_fake"),
        ([READ], Part(0.4, in_rush=True), "no_signs"),
        ([], Part(0.99, in_rush=True), "suspicious"),
        ([Evidence(0, None, "purchase")], Part(0.6, in_rush=True), "suspicious"),
        ([Evidence(0, None, "purchase")], Part(0.99, in_rush=True), "likely_fake"),
    ],
)
def test_verdicts(evidence, part, verdict):
    assert weigh(Review(text=""), HUMAN, evidence, part).verdict == verdict


def test_the_number_is_the_models_own():
    assert weigh(Review(text=""), HUMAN, [READ], None).fake_probability == 0.02
    assert weigh(Review(text=""), HUMAN, [READ], Part(0.5)).fake_probability == 0.51


def test_a_correction_overrides_the_verdict_and_leaves_the_ai_label():
    cleared, marked = judge(ordinary()[:2], MACHINE, corrections={0: False, 1: True})
    assert (cleared.verdict, cleared.fake_probability, cleared.ai_written) == ("no_signs", 0, True)
    assert (marked.verdict, marked.fake_probability) == ("likely_fake", 1)
    twice = judge([Review(text="Hi", id="a")] * 2, TOO_SHORT, corrections={1: True})
    assert [(result.verdict, codes(result)[0]) for result in twice] == [("likely_fake", "marked_fake")] * 2
