import dataclasses
import json

import pytest
from scipy.stats import binomtest

from tests.backend.judging.listing import MACHINE, TOO_SHORT, judge, ordinary
from unshill.core.reviews import Review
from unshill.judging.summary import grade, summarise, wilson_interval
from unshill.models.detector import TextScore


@pytest.mark.parametrize(
    ("flagged", "judged", "letter"),
    [
        (0, 5, None),
        (5, 5, None),
        (0, 6, "A"),
        (1, 20, "A"),
        (1, 19, "B"),
        (1, 6, "B"),
        (3, 20, "B"),
        (2, 13, "C"),
        (3, 10, "C"),
        (5, 10, "D"),
        (6, 11, "F"),
    ],
)
def test_grades(flagged, judged, letter):
    assert grade(flagged, judged) == letter


@pytest.mark.parametrize(("count", "total"), [(0, 6), (2, 13), (13, 13), (40, 1000)])
def test_the_interval_is_wilsons(count, total):
    expected = binomtest(count, total).proportion_ci(method="wilson")
    assert wilson_interval(count, total) == pytest.approx(tuple(expected), abs=1e-5)


def test_counts_averages_and_main_reasons():
    honest, fakes, short = ordinary()[:6], ordinary(rating=5)[6:], [Review(text="Meh", rating=1, vine=True)]
    summary = summarise(
        honest + fakes + short, judge(honest) + judge(fakes, MACHINE) + judge(short, TOO_SHORT)
    )
    assert (summary.seen, summary.judged, summary.suspicious, summary.ai_written) == (9, 8, 2, 2)
    assert (summary.fake_ratio, summary.grade) == (0.25, "C")
    assert (summary.average_seen, summary.average_adjusted) == (3.89, 3.57)
    assert [(reason.code, reason.count) for reason in summary.main_reasons] == [("ai_written", 2)]
    assert [note.code for note in summary.context] == ["vine"]


def test_no_adjusted_average_when_too_few_remain():
    reviews = ordinary()
    summary = summarise(reviews, judge(reviews[:3]) + judge(reviews[3:], MACHINE))
    assert (summary.average_seen, summary.average_adjusted, summary.grade) == (4, None, "F")


def test_a_page_in_another_language_gets_no_clean_result_and_is_told_why():
    reviews = [Review(text=f"Libro {number}", rating=5) for number in range(8)]
    summary = summarise(reviews, judge(reviews, TextScore(None, "svm", "not_english")))
    assert (summary.grade, summary.average_seen, summary.average_adjusted) == (None, 5, None)
    assert [note.code for note in summary.context] == ["not_english"]


def test_nothing_seen():
    summary = json.loads(json.dumps(dataclasses.asdict(summarise([], []))))
    assert [summary[key] for key in ("seen", "fake_ratio", "interval", "grade")] == [0, None, None, None]
