import pytest

from tests.backend.judging.listing import (
    FOREIGN,
    HUMAN,
    MACHINE,
    SHORT_MACHINE,
    TEXTS,
    burst,
    codes,
    day,
    flagged,
    judged,
    ordinary,
    shop,
    verdicts,
    with_planted,
)
from unshill.core.reviews import Review

REGULARS = ordinary(reviewer_reviews=80, reviewer_friends=20)
NEW = {"text": "", "reviewer_reviews": 1, "reviewer_friends": 0}
PRAISE = [
    "A beautifully engineered appliance that elevates every morning ritual with speed and quiet elegance.",
    "From unboxing to first brew the experience was seamless, and the finish suits any modern countertop.",
    "Precise temperature control lets delicate green teas shine, which enthusiasts will truly appreciate.",
    "Thoughtful safety features give busy families real peace of mind without any compromise on style.",
    "Sleek design meets reliable everyday performance.",
    "Fast, efficient and a joy to use daily.",
]


def praise(days):
    return [
        Review(text=text, rating=5, date=day(n), verified=True) for text, n in zip(PRAISE, days, strict=False)
    ]


@pytest.mark.parametrize("listing", [None, shop(rating_count=30), shop(rating_count=90_000)])
@pytest.mark.parametrize(("rating", "direction"), [(5, "boosted"), (1, "attacked")])
def test_short_unverified_reviews_in_two_days_are_one_campaign(rating, direction, listing):
    results, summary = with_planted(burst([100, 101] * 4, rating, verified=False), listing=listing)
    assert verdicts(results) == ["likely_fake"] * 8 + ["no_signs"] * 8
    assert (summary.grade, summary.direction, summary.finding.code) == ("D", direction, "campaign_found")
    assert {result.burst for result in results} == {summary.finding.group, None}
    assert results[0].reasons[0].text.startswith("It is one of 8 very short, unverified, ")
    assert "from 11 to 12 April 2025" in results[0].reasons[0].text


def test_timing_and_brevity_alone_are_only_suspicious():
    results, summary = with_planted(burst([400, 401] * 6, 1), honest=ordinary())
    assert verdicts(results) == ["suspicious"] * 12 + ["no_signs"] * 8
    assert "to lower the rating" in summary.finding.text


def test_weak_signs_of_a_chatbot_add_up_within_weeks():
    results, summary = with_planted(praise([95, 98, 102, 106, 110, 113]), [MACHINE] * 4 + [SHORT_MACHINE] * 2)
    assert flagged(results) == list(range(6))
    assert (
        summary.finding.text
        == "6 of these reviews look like one campaign to raise the rating, in April 2025."
    )
    assert [result.ai_written for result in results[:6]] == [True] * 4 + [False] * 2
    assert flagged(with_planted(praise([95, 98, 102, 106, 110, 113]), SHORT_MACHINE).judgements) == list(
        range(6)
    )


@pytest.mark.parametrize("days", [(10, 370), (100, 150), (100, 110)])
def test_two_buyers_with_a_chatbot_are_labelled_and_not_accused(days):
    results, summary = with_planted(praise(days), MACHINE)
    assert (flagged(results), summary.grade, summary.ai_share) == ([], "A", 0.2)
    assert all(result.ai_written and result.fake_probability < 0.2 for result in results[:2])


def test_a_bystander_in_a_campaigns_days_is_not_accused():
    bystander = Review(text=TEXTS[0] + " Still.", rating=5, date=day(100), verified=True)
    results, _ = with_planted(burst([100] * 8, verified=False), honest=[bystander, *ordinary()[1:]])
    assert flagged(results) == list(range(8))


def test_a_boost_and_an_attack_are_two_campaigns():
    planted = burst([50] * 6, 5, verified=False) + burst([250] * 6, 1, verified=False)
    results, summary = with_planted(planted)
    assert flagged(results) == list(range(12))
    assert len({result.burst for result in results[:12]}) == 2
    assert summary.finding.text == "12 of these reviews look planted."


@pytest.mark.parametrize("rating", [1, 5])
def test_four_new_accounts_on_one_day(rating):
    results, summary = with_planted(burst([45] * 4, rating, **NEW), honest=REGULARS)
    assert (flagged(results), codes(results[0])[0], summary.grade) == ([0, 1, 2, 3], "account_burst", "D")


@pytest.mark.parametrize(
    "reviews",
    [
        burst([10, 50, 90, 130], **NEW),
        burst([45] * 4, 3, **NEW),
        burst([45] * 2, verified=False),
        burst([45] * 8, verified=False, vine=True),
        burst([45] * 6, approximate_date=True),
    ],
    ids=["spread out", "moderate", "two", "Vine", "rough dates"],
)
def test_what_is_no_campaign(reviews):
    assert flagged(with_planted(reviews, honest=REGULARS).judgements) == []


@pytest.mark.parametrize("rating", [1, 5])
def test_a_rush_of_buyers_with_much_to_say_is_no_campaign(rating):
    rush = [Review(text=text[::-1], rating=rating, date=day(100), verified=True) for text in TEXTS]
    assert flagged(with_planted(rush, HUMAN).judgements) == []


@pytest.mark.parametrize("usual", [{}, {"verified": False}, NEW], ids=["brief", "unverified", "newcomers"])
def test_a_busy_listing_where_such_reviews_are_usual(usual):
    regulars = [Review(text="", rating=4, date=day(n // 8), reviewer_reviews=50) for n in range(480)]
    assert (
        flagged(with_planted(burst([n // 4 for n in range(240)], **usual), honest=regulars).judgements) == []
    )


def test_the_rating_count_gives_the_pace_when_the_page_shows_nothing_else():
    bomb = burst([0, 1] * 6, 1, verified=False)
    quiet, busy = (with_planted(bomb, honest=[], listing=shop(rating_count=n)) for n in (900, 900_000))
    assert (len(flagged(quiet.judgements)), quiet.summary.grade) == (12, "F")
    assert busy.summary.campaign_probability < quiet.summary.campaign_probability
    assert busy.summary.grade not in ("A", "B")


@pytest.mark.parametrize("change", [{"verified": False}, {"date": day(3)}, {"rating": 1}])
def test_a_weak_sign_does_not_make_an_unread_review_judged(change):
    reviews = [review.model_copy(update=change) for review in ordinary(rating=5)[:3]] + ordinary()[3:]
    results, summary = judged(reviews, FOREIGN)
    assert (set(verdicts(results)), summary.grade) == ({"not_judged"}, None)


def test_a_campaign_that_the_user_has_cleared_costs_no_grade():
    summary = with_planted(
        burst([100] * 5, verified=False), corrections=dict.fromkeys(range(5), False)
    ).summary
    assert (summary.grade, summary.finding.code) == ("A", "nothing_found")
