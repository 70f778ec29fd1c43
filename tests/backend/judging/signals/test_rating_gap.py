from tests.backend.judging.listing import FOREIGN, codes, judge, ordinary, shop, verdicts
from unshill.core.reviews import Review


def test_a_far_rating_only_moves_the_number():
    far, near = (judge([Review(text="", rating=stars), *ordinary()])[0] for stars in (1, 4))
    assert (far.verdict, far.reasons[0].text) == (
        "no_signs",
        "The rating is 3.0 stars below the average here.",
    )
    assert far.fake_probability > near.fake_probability


def test_the_sites_average_beats_the_samples():
    reviews = [Review(text="", rating=1), *ordinary()]
    assert "rating_gap" not in codes(judge(reviews, listing=shop(average=1.8))[0])


def test_a_few_reviews_are_no_average():
    assert "rating_gap" not in codes(judge([Review(text="", rating=1), *ordinary()[:2]])[0])


def test_ordinary_ratings_do_not_make_unread_reviews_judged():
    assert set(verdicts(judge(ordinary(), FOREIGN, shop(average=2.5)))) == {"not_judged"}
