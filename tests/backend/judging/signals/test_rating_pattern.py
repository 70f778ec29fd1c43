from dataclasses import replace

from tests.backend.judging.listing import judge, judged, ordinary, shop

# Many five stars for so low an average: praise and complaints with little between.
SPLIT = shop(average=4.2, rating_count=300, star_shares={5: 0.8, 4: 0.01, 3: 0.0, 2: 0.01, 1: 0.18})
USUAL = shop(average=4.4, rating_count=300, star_shares={5: 0.62, 4: 0.24, 3: 0.08, 2: 0.03, 1: 0.03})


def context(listing):
    return [note.code for note in judged(ordinary(), listing=listing).summary.context]


def test_the_pattern_is_context_and_counts_against_no_review():
    assert (context(SPLIT), context(USUAL)) == (["rating_pattern"], [])
    assert judge(ordinary(), listing=SPLIT) == judge(ordinary(), listing=replace(SPLIT, star_shares=None))


def test_it_needs_amazon_enough_ratings_and_the_histogram():
    for lack in ({"site": "yelp"}, {"rating_count": 5}, {"star_shares": None}):
        assert context(replace(SPLIT, **lack)) == []
