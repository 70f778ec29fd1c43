from tests.backend.judging.listing import TEXTS, day, judge, judged, ordinary
from unshill.core.reviews import Review
from unshill.judging.identity import first_appearances


def test_the_same_id_or_the_same_text_date_and_stars_is_one_review():
    first = Review(text=TEXTS[0], date=day(0), rating=5)
    others = [first.model_copy(update=change) for change in ({}, {"date": day(1)}, {"rating": 4})]
    named = [Review(text=text, id=name) for text, name in ((TEXTS[1], "a"), ("Edited", "a"), (TEXTS[1], "b"))]
    assert first_appearances([first, *others, *named]) == [0, 0, 2, 3, 4, 4, 6]


def test_few_words_or_none_do_not_make_two_people_one():
    assert first_appearances([Review(text="", date=day(0), rating=5)] * 2) == [0, 1]
    assert first_appearances([Review(text="Good", reviewer_reviews=count) for count in (3, 90, 3)]) == [
        0,
        1,
        0,
    ]


def test_repeats_change_no_judgement_and_no_summary():
    reviews = ordinary(rating=5, reviewer_reviews=1, reviewer_friends=0)
    once, repeated = judge(reviews), judge(reviews * 4)
    assert repeated == once * 4
    assert judged(reviews * 4).summary == judged(reviews).summary
