import pytest

from tests.backend.judging.listing import MACHINE, TEXTS, TOO_SHORT, codes, judge_one


@pytest.mark.parametrize(
    "text",
    [
        "Here’s a 5-star review for the kettle: Boils fast.",
        "Sure! Here is a short review you can post. Boils fast.",
        "Sure! Here's a 5-star review: boils fast.",
        "Certainly! Here are 5 short reviews for your kettle. Boils fast.",
        "I love my [Product Name], it boils fast.",
        "Thanks, {company_name}!",
        "As an AI language model, I have no kitchen, but it boils fast.",
        "Boils fast. Would you like me to make it more casual?",
        "Boils fast. Let me know if you'd like a shorter version!",
    ],
)
def test_a_leftover_flags_even_a_short_text(text):
    result = judge_one(text, TOO_SHORT)
    assert (result.verdict, codes(result)[0]) == ("suspicious", "chatbot_leftover")
    assert [passage in text for passage in result.highlights] == [True]


@pytest.mark.parametrize(
    "text",
    [
        "Here's my honest review after a month.",
        "Here is a quick review of the kettle.",
        "Of course, here's the thing about reviews: tastes differ.",
        "Bought it from [...] and the [Blu-ray] edition too.",
        'Chapter two begins "As an AI language model", so nobody proofread this book.',
        "The waiter asked, would you like me to make it more spicy?",
        "Sure, here is my review.",
        "Okay, here's an honest review.",
    ],
)
def test_what_people_write_is_left_alone(text):
    assert judge_one(text).verdict == "no_signs"


def test_the_title_counts():
    assert judge_one(title="[Product name] is great").verdict == "suspicious"


def test_before_chatbots_only_blanks_count():
    assert judge_one("Here's a five star review from a fan.", date="2018-05-01").verdict == "no_signs"
    assert judge_one("I love my [product name].", date="2018-05-01").verdict == "suspicious"


def test_a_chatbots_remark_proves_ai_and_a_blank_does_not():
    assert judge_one("Here's a 5-star review: " + TEXTS[0]).ai_written
    assert not judge_one("I love my [product name]. " + TEXTS[0]).ai_written


def test_a_leftover_and_a_chatbots_style_are_one_kind_of_evidence():
    assert judge_one("Here's a 5-star review: " + TEXTS[0], MACHINE).verdict == "suspicious"
