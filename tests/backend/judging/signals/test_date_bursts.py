from tests.backend.judging.listing import codes, day, judge, ordinary
from unshill.core.reviews import Review


def five_stars(days):
    return [Review(text="", rating=5, date=day(n)) for n in days]


def test_a_cluster_on_a_quiet_listing_only_moves_the_number():
    clustered, apart = (judge(five_stars(days) + ordinary())[0] for days in ([9, 9, 10], [9, 59, 99]))
    assert "date_burst" in codes(clustered)
    assert clustered.verdict == "no_signs"
    assert clustered.fake_probability > apart.fake_probability


def test_a_page_sorted_by_date_is_no_burst():
    assert not any(
        "date_burst" in codes(result) for result in judge(five_stars([1, 1, 1, 2, 2, 3, 4, 4, 5, 6]))
    )
