import datetime
import json

import pytest

from unshill.tables import TableError

SPELLINGS = [
    (
        "rating",
        4,
        ["4", "4.0", "4,0", "4e0", "４", "4 stars", "4/5", "4.0 out of 5 stars", "★★★★☆", "FOUR", 4],
    ),
    ("rating", None, ["", " ", "N/A", "NaN", "#N/A", None]),
    ("reviewer_reviews", 1200, ["1200", "1,200", "1.200", "1\xa0200", "1,200.0", "1.2E+03", "1.2k", 1200.0]),
    ("reviewer_friends", 0, ["0", "0.0", "0 friends", 0]),
    ("verified", True, ["TRUE", "Yes", "Y", "Verified Purchase", "WAAR", "VERO", 1, True]),
    ("verified", False, ["false", "No", "ONWAAR", "0", 0, False]),
    ("item", "12", [" 12 ", 12, 12.0]),
    ("item", "kettlé", ["Kettlé", "kettle\u0301"]),
    ("item", None, ["", "n/a"]),
    (
        "date",
        datetime.date(2025, 3, 24),
        [
            *("2025-03-24", "2025/3/24", "20250324", "2025-03-24T23:30:00-08:00", "24.03.2025", "24/3/25"),
            *("3/24/2025 9:15 PM", "24-Mar-25", "March 24, 2025", "24. März 2025", "45740", 1742817600),
            *(
                1742817600000,
                "03 24, 2025",
                "Mon Mar 24 07:44:10 -0700 2025",
                "Reviewed in India on 24 March 2025",
            ),
        ],
    ),
]
BAD = {
    "rating": ["0", "101", "4/7", "-4", "inf", "great", "#DIV/0!"],
    "reviewer_reviews": ["-1", "2.5", "many", "12.000", "9" * 30, "1e999"],
    "verified": ["maybe"],
    "date": ["2025", "2025-02-30", "soon", "99/3/2025"],
}


def rows_with(read, field, cells, **options):
    return read(json.dumps([{"text": "", field: cell} for cell in cells]), "reviews.json", **options)


@pytest.mark.parametrize(("field", "value", "cells"), SPELLINGS)
def test_spellings(read, field, value, cells):
    rows = rows_with(read, field, cells)
    assert [row.error or getattr(row.review, field) for row in rows] == [value] * len(cells)


@pytest.mark.parametrize("field", BAD)
def test_an_unreadable_cell_is_unknown_and_counted(read, field):
    rows = rows_with(read, field, BAD[field])
    assert [getattr(row.review, field) for row in rows] == [None] * len(rows)
    assert rows.account.unreadable == {field: (len(rows), f"{BAD[field][0]!r} in row 1")}


def test_an_endless_text_is_a_bad_row(read):
    assert "longer than 50,000" in rows_with(read, "text", ["a" * 50_001])[0].error


@pytest.mark.parametrize(
    ("cells", "stars"),
    [
        ([10, 5.5, 1], [5, 3, 1]),
        (["10/10", "3 of 5"], [5, 3]),
        ([50, 40, 10], [5, 4, 1]),
        ([100, 75, 50], [5, 4, 3]),
        ([5] * 10 + [7], [5] * 10 + [None]),
        ([5, 4, 11], [5, 4, None]),
    ],
)
def test_the_whole_column_sets_the_scale_of_ratings(read, cells, stars):
    assert [row.review.rating for row in rows_with(read, "rating", cells)] == stars


def test_a_named_scale(read):
    assert rows_with(read, "rating", [1, 4], rating_scale=7)[1].review.rating == 3


def test_relative_dates_are_approximate(read):
    rough, exact = (row.review for row in rows_with(read, "date", ["3 weeks ago", "2025-03-04"]))
    assert (rough.date, rough.approximate_date) == (datetime.date.today() - datetime.timedelta(21), True)
    assert not exact.approximate_date


def test_a_short_year_may_come_first(read):
    with pytest.raises(TableError, match="25 March 2014 or 14 March 2025"):
        rows_with(read, "date", ["25/03/14"])
    assert rows_with(read, "date", ["25/03/14"], date_order="year-first")[0].review.date.year == 2025
    assert rows_with(read, "date", ["25/03/14", "31/12/99"])[0].review.date.year == 2014


@pytest.mark.parametrize(
    "name", ["Anonymous", "Amazon Customer", "A Google user", "Cliente de Amazon", "[deleted]"]
)
def test_a_placeholder_is_nobody(read, name):
    assert [row.review.reviewer for row in rows_with(read, "reviewer", [name, "Ann User"])] == [
        None,
        "Ann User",
    ]


@pytest.mark.parametrize(("later", "month"), [("25/12/2024", 4), ("12/25/24", 3)])
def test_a_later_row_settles_the_order_of_day_and_month(read, later, month):
    assert rows_with(read, "date", ["3/4/2025", later])[0].review.date.month == month


@pytest.mark.parametrize("others", [[], ["25/12/2024", "12/25/2024"]])
def test_an_unsettled_order_is_not_guessed(read, others):
    with pytest.raises(TableError, match=r"'3/4/2025' in row 1.*--date-order"):
        rows_with(read, "date", ["3/4/2025", *others])
    assert rows_with(read, "date", ["3/4/2025", *others], date_order="month-first")[0].review.date.month == 3


def test_a_column_can_be_left_out(read):
    assert rows_with(read, "rating", ["87"], columns={"rating": ""})[0].review.rating is None
