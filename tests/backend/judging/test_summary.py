import json

import pytest
from scipy.stats import binomtest

from tests.backend.judging.listing import FOREIGN, HUMAN, MACHINE, burst, judged, ordinary, with_planted
from unshill.core.reviews import Review
from unshill.judging.summary import summarise, wilson_interval


@pytest.mark.parametrize(("count", "total"), [(0, 6), (2, 13), (13, 13), (40, 1000)])
def test_the_interval_is_wilsons(count, total):
    expected = binomtest(count, total).proportion_ci(method="wilson")
    assert wilson_interval(count, total) == pytest.approx(tuple(expected), abs=1e-5)


def test_counts_averages_and_main_reasons():
    summary = with_planted(
        [*burst([100] * 4, verified=False), Review(text="Meh", rating=1, vine=True)]
    ).summary
    assert (summary.seen, summary.judged, summary.likely_fake + summary.suspicious) == (13, 12, 4)
    assert (summary.fake_ratio, summary.grade, summary.free_product_share) == (4 / 12, "D", 1 / 13)
    assert (summary.average_seen, summary.average_adjusted) == (53 / 13, 33 / 9)
    assert [(reason.code, reason.count) for reason in summary.main_reasons] == [("date_burst", 4)]
    assert [note.code for note in summary.context] == ["vine"]


def test_ai_written_reviews_are_counted_beside_the_fakes():
    summary = judged(ordinary(), [MACHINE] * 2 + [HUMAN] * 6).summary
    assert (summary.ai_written, summary.ai_share, summary.fake_ratio, summary.grade) == (2, 0.25, 0, "A")


def test_many_ai_written_reviews_are_named_though_nobody_is_accused():
    summary = judged(ordinary(), [MACHINE, HUMAN] * 4).summary
    assert (summary.fake_ratio, summary.grade, summary.finding.code) == (0, "B", "much_ai")


def test_no_adjusted_average_when_too_few_remain():
    summary = with_planted(burst([300] * 6, verified=False), honest=ordinary()[:3]).summary
    assert (summary.average_adjusted, summary.grade) == (None, "F")


def test_mostly_free_products_are_no_clean_bill():
    summary = judged(ordinary(vine=True)[:7] + ordinary()[7:]).summary
    assert summary.grade is None
    assert summary.finding.text == "7 of the 8 reviews seen were written for a free product or a reward."


def test_a_page_in_another_language_gets_no_clean_result_and_is_told_why():
    summary = judged([Review(text=f"Libro {number}", rating=5) for number in range(8)], FOREIGN).summary
    assert (summary.grade, summary.average_seen, summary.average_adjusted) == (None, 5, None)
    assert [note.code for note in summary.context] == ["not_english"]


def test_nothing_seen():
    summary = json.loads(json.dumps(summarise([], []).as_dict()))
    assert [summary[key] for key in ("seen", "fake_ratio", "interval", "grade")] == [0, None, None, None]
