"""The rules that hold whatever the model's numbers are."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.backend.judging.listing import TEXTS, TOO_SHORT, burst, codes, day, judged
from unshill.core.reviews import FLAGGED, Review
from unshill.models.detector import TextScore

SEVERITY = {"no_signs": 0, "not_judged": 0, "suspicious": 1, "likely_fake": 2}
COPIED = (
    "My grandmother swears this boils faster than her copper stovetop. The spout never dribbles, the handle "
    "stays cool, and the whistle is gentle enough for early mornings."
)
examples = settings(derandomize=True, deadline=None, max_examples=150)


@st.composite
def listings(draw):
    """Pairs of a review and its text's score, crowded enough for campaigns to turn up."""
    rows = []
    for number in range(draw(st.integers(3, 16))):
        text = draw(st.sampled_from([TEXTS[number % 8][:: 1 if number < 8 else -1], "Love it", "", COPIED]))
        review = Review(
            text=text,
            id=str(number),
            rating=draw(st.sampled_from([5, 5, 5, 4, 1, None])),
            date=draw(st.sampled_from([100, 100, 101, 110, 0, 200, 300, 500]).map(day) | st.none()),
            verified=draw(st.sampled_from([True, False, None])),
            reviewer_reviews=draw(st.sampled_from([None, None, 1, 60])),
        )
        rows.append((review, TextScore(draw(st.floats(-9, 6)), "svm") if len(text) > 9 else TOO_SHORT))
    return rows


def outcome(rows):
    return judged([review for review, _ in rows], [score for _, score in rows])


def worsened(review, score, how):
    if how == "machine":
        return review, score if score.log_odds is None else TextScore(score.log_odds + 4, "svm")
    return review.model_copy(update=how), score


def assert_no_better_grade(before, after):
    if before and after:
        assert after >= before
    else:
        assert after not in ("A", "B") and before in (None, "A", "B")


@examples
@given(listings(), st.data(), st.sampled_from(["machine", {"verified": False}, {"reviewer_reviews": 1}]))
def test_more_evidence_against_never_helps(rows, data, how):
    chosen = data.draw(st.sets(st.integers(0, len(rows) - 1), min_size=1))
    before, after = (
        outcome(rows),
        outcome([worsened(*row, how) if n in chosen else row for n, row in enumerate(rows)]),
    )
    for old, new in zip(before.judgements, after.judgements, strict=True):
        assert (new.fake_probability or 0) >= (old.fake_probability or 0) - 1e-5
        assert SEVERITY[new.verdict] >= SEVERITY[old.verdict]
        assert (old.verdict, new.verdict) != ("not_judged", "no_signs")
    assert_no_better_grade(before.summary.grade, after.summary.grade)


@examples
@given(listings(), st.integers(1, 12), st.sampled_from([100, 250, 900]), st.sampled_from([1, 5]))
def test_adding_suspect_reviews_improves_no_grade(rows, count, when, rating):
    fakes = [(review, TOO_SHORT) for review in burst([when] * count, rating, verified=False)]
    assert_no_better_grade(outcome(rows).summary.grade, outcome(rows + fakes).summary.grade)


@examples
@given(listings())
def test_each_verdict_means_what_it_says(rows):
    for (review, score), result in zip(rows, outcome(rows).judgements, strict=True):
        assert (result.verdict in FLAGGED) == ((result.fake_probability or 0) > 0.5)
        if result.verdict == "no_signs":
            assert score.log_odds is not None or review.reviewer_reviews == 60
        if result.verdict in FLAGGED:
            assert result.reasons[0].leaning == "against"
        if result.verdict == "likely_fake" and "near_copy" not in codes(result):
            kinds = [
                {"date_burst", "account_burst", "campaign"},
                {"unverified"},
                {"new_account"},
                {"ai_written", "ai_unsure"},
            ]
            assert sum(not kind.isdisjoint(codes(result)) for kind in kinds) >= 2


@examples
@given(listings(), st.data())
def test_the_order_of_the_reviews_changes_no_grade(rows, data):
    assert outcome(data.draw(st.permutations(rows))).summary.grade == outcome(rows).summary.grade
