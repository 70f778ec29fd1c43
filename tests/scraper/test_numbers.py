import pytest

from unshill_scraper.numbers import read_count, read_stars, star_shares, to_five


@pytest.mark.parametrize(
    ("label", "stars"),
    [
        ("4.4 out of 5", 4.4),
        ("5 out of 5", 5),
        ("4,5 sur 5\xa0étoiles", 4.5),
        ("5つのうち4.2つ", 4.2),
        ("5 üzerinden 3,9", 3.9),
        ("٤٫٦ من ٥", 4.6),
        ("0 out of 5", None),
        ("(no rating)", None),
    ],
)
def test_stars(label, stars):
    assert read_stars(label) == stars


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("21,088 global ratings", 21088),
        ("(8.982)", 8982),
        ("1\u202f234\u202f567 évaluations", 1234567),
        ("1,23,456 global ratings", 123456),
        ("١٢٬٣٤٥ تقييمًا", 12345),
        ("54グローバルレーティング", 54),
        ("1,382 total ratings, 200 with reviews", 1382),
        ("(2.7k reviews)", 2700),
        ("1,2 mil avaliações", 1200),
        ("1.5万件", 15000),
        ("12 kundrecensioner", 12),
        ("2,7 unknown units", None),
        ("No ratings", None),
    ],
)
def test_counts(text, count):
    assert read_count(text) == count


def test_shares_need_five_bars_and_some_ratings():
    assert star_shares([100, 50, 25, 10, 15]) == {5: 0.5, 4: 0.25, 3: 0.125, 2: 0.05, 1: 0.075}
    assert star_shares([0] * 5) is None
    assert star_shares([60, 40]) is None


@pytest.mark.parametrize(
    ("mark", "stars"),
    [
        ((4, 5), 4),
        ((1, 10), 1),
        ((10, 10), 5),
        ((7, 10), 3.67),
        ((50, 100, 0), 3),
        ((0.5, 5), 1),
        ((6, 5), None),
    ],
)
def test_other_scales(mark, stars):
    assert to_five(*mark) == stars
