import pytest

from unshill.core.reviews import reason


@pytest.mark.parametrize(
    ("first", "last", "period"),
    [
        ("2025-05-03", "2025-05-03", "on 3 May 2025"),
        ("2025-05-03", "2025-05-04", "from 3 to 4 May 2025"),
        ("2025-05-03", "2025-05-24", "in May 2025"),
        ("2025-04-30", "2025-05-01", "from April to May 2025"),
        ("2024-12-30", "2025-01-01", "from December 2024 to January 2025"),
    ],
)
def test_periods(first, last, period):
    told = reason("campaign_found.dated", count=5, direction=None, dates=[first, last])
    assert (told.code, told.text) == (
        "campaign_found",
        f"5 of these reviews look like one campaign, {period}.",
    )


def test_numbers_choose_their_words_and_stay_as_parameters():
    told = reason("account_history", counts={"reviews": 1200, "friends": 1})
    assert told.text == "The account has 1,200 reviews and 1 friend."
    assert told.params == {"counts": {"reviews": 1200, "friends": 1}}


def test_a_reviews_own_braces_stay_text():
    assert "“{product}”" in reason("chatbot_leftover", passage="{product}").text
