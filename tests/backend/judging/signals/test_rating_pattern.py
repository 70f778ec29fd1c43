from tests.backend.judging.listing import judge, ordinary
from unshill.judging.analysis import ListingFacts
from unshill.judging.summary import summarise

# Many five stars for so low an average: praise and complaints with little between.
SPLIT = ListingFacts(4.2, 300, {5: 0.8, 4: 0.01, 3: 0.0, 2: 0.01, 1: 0.18})
USUAL = ListingFacts(4.4, 300, {5: 0.62, 4: 0.24, 3: 0.08, 2: 0.03, 1: 0.03})


def context(facts, verified=True):
    reviews = ordinary(verified=verified)
    return [note.code for note in summarise(reviews, judge(reviews, facts=facts), facts).context]


def test_the_pattern_is_context_and_counts_against_no_review():
    assert (context(SPLIT), context(USUAL)) == (["rating_pattern"], [])
    assert judge(ordinary(), facts=SPLIT) == judge(ordinary(), facts=ListingFacts(SPLIT.average))


def test_it_needs_amazon_enough_ratings_and_the_histogram():
    assert context(SPLIT, verified=None) == []
    assert context(ListingFacts(4.2, 5, SPLIT.star_shares)) == []
    assert context(ListingFacts(4.2, 300)) == []
