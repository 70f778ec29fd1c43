from hypothesis import given, settings
from hypothesis import strategies as st

from tests.backend.judging.listing import TEXTS, codes, day, detector, judge, verdicts
from unshill.core.reviews import Review
from unshill.judging import rows
from unshill.judging.analysis import Analyser
from unshill.judging.summary import summarise

ASSISTANT = (
    "I recently purchased this kettle and I am thoroughly impressed with its performance. The sleek design "
    "seamlessly complements my kitchen, while the intuitive controls ensure a hassle-free experience. "
    "Additionally, the durable construction provides peace of mind, making it an excellent choice. "
    "Overall, this kettle has exceeded my expectations, and I highly recommend it to anyone seeking a "
    "reliable and stylish addition to their home."
)


def judge_rows(reviews):
    return rows.judge_rows(Analyser(detector()), reviews)


def test_the_real_model_end_to_end():
    machine, old, short = judge_rows(
        [Review(text=ASSISTANT), Review(text=ASSISTANT, date="2015-06-01"), Review(text="Fine.")]
    )
    assert verdicts([machine, old, short]) == ["no_signs", "no_signs", "not_judged"]
    assert (machine.ai_written, old.ai_written) == (True, False)
    assert machine.highlights
    assert all(passage in ASSISTANT for passage in machine.highlights)


def test_only_rows_of_one_item_are_compared():
    items = ["a", None, "b", "a", None]
    results = judge_rows([Review(text=TEXTS[5], id=str(n), item=item) for n, item in enumerate(items)])
    assert ["near_copy" in codes(result) for result in results] == [True, False, False, True, False]


def test_no_rows():
    assert judge_rows([]) == judge([]) == []


REVIEWS = st.builds(
    Review,
    text=st.text() | st.sampled_from([*TEXTS[:2], ASSISTANT, "[product name]"]),
    id=st.none() | st.sampled_from("abcdef"),
    item=st.just("listing"),
    title=st.none() | st.text(),
    rating=st.none() | st.sampled_from([1, 2.5, 5]),
    date=st.none() | st.dates() | st.just(day(0)),
    verified=st.none() | st.booleans(),
    reviewer_reviews=st.none() | st.just(0) | st.integers(0, 10**9),
    reviewer_friends=st.none() | st.just(0) | st.integers(0, 10**9),
)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.lists(REVIEWS, max_size=12))
def test_any_listing_gets_coherent_judgements(reviews):
    results = judge_rows(reviews)
    for review, result in zip(reviews, results, strict=True):
        assert result.reasons
        assert result.fake_probability is not None or result.verdict == "not_judged"
        assert all(passage in review.text for passage in result.highlights)
    assert summarise(reviews, results).judged <= len(reviews)


def test_rows_without_an_item_are_judged_as_listings_of_one():
    reviews = [
        Review(text=text, rating=5, date=day(0), verified=False, reviewer_reviews=1, reviewer_friends=0)
        for text in (ASSISTANT, f"{TEXTS[0]} I got it free in exchange for a review.", "Love it, [brand]!")
    ]
    analyser = Analyser(detector())
    assert judge_rows(reviews) == [analyser.judge_listing([review]).judgements[0] for review in reviews]
