import pytest

from tests.backend.judging.listing import MACHINE, TOO_SHORT, codes, detector, judge, judge_one, ordinary
from unshill.core.reviews import Review
from unshill.judging.evidence import Evidence, Strength
from unshill.judging.judge import judge as weigh
from unshill.models.detector import TextScore


def found(strength, kind="a", weight=1.0):
    return Evidence(kind, weight, "Found.", Strength[strength], kind)


@pytest.mark.parametrize(
    ("evidence", "verdict"),
    [
        ([], "not_judged"),
        ([found("NOTE")], "not_judged"),
        ([found("WEAK", kind, 5) for kind in "abc"], "no_signs"),
        ([found("SUPPORTING"), found("SUPPORTING", "b")], "no_signs"),
        ([found("SUBSTANTIAL"), found("WEAK", "b")], "suspicious"),
        ([found("SUBSTANTIAL"), found("SUBSTANTIAL")], "suspicious"),
        ([found("SUBSTANTIAL"), found("SUPPORTING", "b")], "likely_fake"),
        ([found("SUBSTANTIAL"), found("SUBSTANTIAL", "b")], "likely_fake"),
        ([found("CONCLUSIVE")], "likely_fake"),
    ],
)
def test_verdicts(evidence, verdict):
    assert weigh(evidence, None, "svm").verdict == verdict


@pytest.mark.parametrize(
    ("strength", "low", "high"), [("WEAK", 0, 0.35), ("SUBSTANTIAL", 0.5, 0.8), ("CONCLUSIVE", 0.8, 0.99)]
)
def test_the_number_fits_the_verdict_and_keeps_the_order(strength, low, high):
    shown = [
        weigh([found(strength, weight=w)], None, "svm").fake_probability for w in (-1e4, -3, 0, 0.01, 3, 1e4)
    ]
    assert shown == sorted(set(shown))
    assert low <= shown[0] < shown[-1] <= high


def test_good_evidence_lowers_the_number_but_never_clears_ai_text():
    score = TextScore(detector().threshold("standard"), "svm")
    trusted = judge_one(score=score, verified=True, reviewer_reviews=5000, reviewer_friends=5000)
    assert (trusted.verdict, trusted.ai_written) == ("suspicious", True)
    assert trusted.fake_probability < judge_one(score=score).fake_probability


def test_a_correction_overrides_the_verdict():
    cleared, untouched = judge(ordinary()[:2], MACHINE, corrections={0: False})
    assert (cleared.verdict, cleared.ai_written, untouched.verdict) == ("no_signs", False, "suspicious")
    marked = judge([Review(text="Hi")] * 2, TOO_SHORT, corrections={1: True})
    assert [(result.verdict, codes(result)[0]) for result in marked] == [("likely_fake", "marked_fake")] * 2
