import pytest

from tests.backend.judging.listing import TEXTS, codes, judge, verdicts
from unshill.core.reviews import Review

SLOGAN = "it transformed my sluggish mornings like a sunrise in a teacup"


def ending_with(phrase, count):
    reviews = [f"{text} {phrase}." if n < count else text for n, text in enumerate(TEXTS)]
    return judge([Review(text=text) for text in reviews])


def test_three_reviews_from_one_script_are_suspicious():
    results = ending_with(SLOGAN, 3)
    assert verdicts(results) == ["suspicious"] * 3 + ["no_signs"] * 5
    assert "scripted_phrase" in codes(results[0])
    assert any(SLOGAN in passage for passage in results[0].highlights)


def test_two_are_only_mentioned():
    result = ending_with(SLOGAN, 2)[0]
    assert (result.verdict, codes(result)[0]) == ("no_signs", "shared_phrase")


@pytest.mark.parametrize(
    "phrase",
    [
        "I would recommend this to anyone who is looking for one",
        "Saffron gnocchi with charred leeks and toasted hazelnut butter",
    ],
)
def test_commonplaces_and_names_of_dishes_are_no_script(phrase):
    assert not {"shared_phrase", "scripted_phrase"} & set(codes(ending_with(phrase, 3)[0]))
