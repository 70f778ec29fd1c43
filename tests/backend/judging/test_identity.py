import pytest

from tests.backend.judging.listing import TEXTS, day, judge, judged, ordinary
from unshill.core.reviews import Review
from unshill.judging.identity import first_appearances


def test_the_same_id_or_the_same_text_date_and_stars_is_one_review():
    first = Review(text=TEXTS[0], date=day(0), rating=5)
    others = [first.model_copy(update=change) for change in ({}, {"date": day(1)}, {"rating": 4})]
    named = [
        Review(text=TEXTS[1] + more, id=name) for more, name in (("", "a"), (" Update.", "a"), ("", "b"))
    ]
    assert first_appearances([first, *others, *named]) == [0, 0, 2, 3, 4, 4, 6]


def test_rows_whose_ids_were_rounded_to_one_stay_apart():
    assert first_appearances([Review(text=text, id="1.2E+17") for text in TEXTS[:3]]) == [0, 1, 2]


@pytest.mark.parametrize("text", ["", "Love it"])
def test_few_words_or_none_do_not_make_two_people_one(text):
    assert first_appearances([Review(text=text, date=day(0), rating=5)] * 2) == [0, 1]


def test_one_persons_double_post_is_one_review_and_no_copy():
    posts = [Review(text=TEXTS[5], id=str(stars), rating=stars, reviewer="a") for stars in (4, 5)]
    assert first_appearances([*posts, Review(text=TEXTS[1], reviewer="a")]) == [0, 0, 2]
    reworded = Review(text="Update: " + TEXTS[5], reviewer="a")
    assert {result.verdict for result in judge([*posts, reworded])} == {"no_signs"}


def test_repeats_change_no_judgement_and_no_summary():
    reviews = ordinary(rating=5, reviewer_reviews=1, reviewer_friends=0)
    once, repeated = judge(reviews), judge(reviews * 4)
    assert repeated == once * 4
    assert judged(reviews * 4).summary == judged(reviews).summary
