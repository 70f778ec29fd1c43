import random

import pytest

from tests.backend.judging.listing import TEXTS, day, judge, ordinary, verdicts
from unshill.core.languages import ENGLISH
from unshill.core.reviews import FLAGGED, Review
from unshill_training.evidence.rewording import reword

ORIGINAL = (
    "My grandmother swears this boils faster than her copper stovetop. The spout never dribbles, the handle "
    "stays cool, and the whistle is gentle enough for early mornings. We bought a spare for the cabin."
)
RING = [
    ORIGINAL,
    ORIGINAL.replace("swears", "insists").replace("bought", "ordered").replace("gentle", "soft"),
    "We got a spare for the cabin. The handle stays cool, the spout never drips, and the whistle is quiet "
    "enough for early mornings. My grandma swears it boils quicker than her copper stovetop.",
    "The whistle is gentle enough for early mornings and the spout never dribbles. My grandmother says this "
    "boils faster than her old copper stovetop! Five stars.",
]


def posted(texts, days=None):
    return [Review(text=text, id=f"R{n}", date=days and day(days[n])) for n, text in enumerate(texts)]


def test_a_reworded_ring_is_likely_fake_and_bystanders_are_not():
    reviews = posted(RING) + ordinary()
    results = judge(reviews)
    assert verdicts(results) == ["likely_fake"] * 4 + ["no_signs"] * 8
    for review, result in zip(reviews[:4], results, strict=False):
        assert result.highlights
        assert all(passage in review.text for passage in result.highlights)


def test_a_pair_is_only_suspicious():
    assert verdicts(judge(posted(RING[:2]))) == ["suspicious"] * 2


def test_a_much_earlier_review_may_be_the_victim():
    assert verdicts(judge(posted(RING[:2], [0, 200]))) == ["no_signs", "suspicious"]
    assert verdicts(judge(posted(RING, [0, 200, 201, 202]))) == ["suspicious"] + ["likely_fake"] * 3


@pytest.mark.parametrize(
    "texts",
    [["Great product"] * 6, ["This is a great product and I would recommend it to anyone."] * 2],
)
def test_stock_phrases_are_no_copies(texts):
    assert set(verdicts(judge(posted(texts)))) == {"no_signs"}


@pytest.mark.parametrize(
    "shared",
    [
        "I received this product at a discount in exchange for my honest and unbiased review. All opinions "
        "are mine alone and were not influenced by the manufacturer.",
        "Hearthwick Gooseneck Electric Kettle, Brushed Steel with Walnut Handle, 1.7 Litre (Pack of 2)",
    ],
    ids=["disclosure", "product name"],
)
def test_set_wording_is_no_copy(shared):
    assert set(verdicts(judge(posted([f"{text} {shared}" for text in TEXTS])))) == {"no_signs"}


def test_a_sites_promotion_notice_hides_no_copy_and_makes_none():
    notice = "[This review was collected as part of a promotion.] "
    results = judge(posted([notice + text for text in (*TEXTS, *RING)]))
    assert [result.verdict in FLAGGED for result in results] == [False] * 8 + [True] * 4


def test_disguised_letters_and_capitals_hide_nothing():
    texts = [ORIGINAL, ORIGINAL.replace("e", "е").replace(" the ", " t\u200bhe  "), ORIGINAL.upper()]
    results = judge(posted(texts))
    assert verdicts(results) == ["likely_fake"] * 3
    assert [result.highlights for result in results] == [[text] for text in texts]


def test_a_ring_is_found_scattered_through_a_large_listing():
    rng = random.Random(0)
    words = sorted(ENGLISH.rarity)[::3] + ORIGINAL.split()
    texts = [" ".join(rng.choices(words, k=30)) for _ in range(2000)]
    places = [3, 700, 1400, 1990]
    for place in places:
        texts[place] = reword(ORIGINAL, 0.1, TEXTS[0], rng)
    assert [n for n, result in enumerate(judge(posted(texts))) if result.verdict in FLAGGED] == places


NARROW = [
    "Takes off waterproof eye makeup with no rubbing. Very gentle and not greasy at all.",
    "Gentle and not greasy, and it removes my waterproof eye makeup without rubbing.",
    "Removes waterproof mascara easily and does not sting my sensitive eyes.",
    "I have sensitive eyes and wear contacts, this never stings. Gets mascara and liner off.",
    "Best eye makeup remover I have tried. Shake the bottle first. No oily residue.",
    "Leaves an oily film so I wash my face after, but it does remove waterproof mascara.",
    "I have used this remover for years. It is gentle on my eyes and a bottle lasts months.",
    "The bottle leaked in the box. Works fine on eyeliner with a cotton pad though.",
    "Good at removing eye makeup, even waterproof. Gentle, does not leave a greasy feeling.",
    "A little on a cotton pad takes all my eye makeup off. Does not irritate my skin.",
    "Not greasy like other removers and it is gentle on sensitive skin. Will buy again.",
    "Stung my eyes and made my vision blurry. It did take the mascara off.",
]


@pytest.mark.parametrize("count", [2, 9, 12])
def test_reviews_of_a_narrow_product_are_no_copies(count):
    assert set(verdicts(judge(posted(NARROW[:count])))) == {"no_signs"}


def test_a_match_counts_for_less_when_the_stars_differ():
    texts = [ORIGINAL, RING[3]]
    same, mixed = (
        [Review(text=text, rating=n) for text, n in zip(texts, stars, strict=True)]
        for stars in ((5, 5), (5, 3))
    )
    assert judge(mixed)[0].fake_probability < judge(same)[0].fake_probability
