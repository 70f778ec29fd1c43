"""What a page shows before its reviews arrive. The markup and the words are model-written."""

import pytest

from tests.scraper.shops import EXPECTED, OWN_DESIGNS, REVIEWS, URL, cards, shop
from unshill_scraper import read_page
from unshill_scraper.general.infer import infer_rule

STEPS = list(zip((5, 4, 3, 2, 1), (4022, 478, 125, 36, 9), strict=True))
GRADES = ("Terrible", "Poor", "Average", "Very Good", "Excellent")
RIVALS = [
    ("Brewmaster", "A glass kettle that keeps water warm for an hour.", 4.5, 212),
    ("Hot Spout", "The small one for travel, with a folding handle.", 4, 38),
    ("Kettleworks", "Cast iron, for any hob and for the camp fire too.", 5, 1045),
]


def rows(template, steps=STEPS):
    return "".join(template.format(n=n, count=count, grade=GRADES[n - 1]) for n, count in steps)


def rivals(tally):
    return "".join(
        f'<div class="card"><b class="name">{name}</b>'
        f'<i class="stars" aria-label="{stars} out of 5 stars"></i>'
        f"<span>{tally.format(count)}</span><p>{text}</p></div>"
        for name, text, stars, count in RIVALS
    )


BAR = '<li class="row"><div>{n} Stars</div><div class="n">{count} <span>Reviews</span></div></li>'
AROUND_REVIEWS = {
    "a histogram": rows(BAR),
    "a histogram without its empty rows": rows(BAR, STEPS[:3]),
    "a histogram in German": rows(BAR.replace("Stars", "Sterne").replace("Reviews", "Bewertungen")),
    "a histogram in sentences": rows(
        '<div class="review-bar"><i class="stars-{n}"></i><b class="name">{grade}</b>'
        "<p>{count} customers gave this product that many stars</p></div>"
    ),
    "a histogram of verified buyers": rows(
        '<li><i class="stars-{n}"></i><p>{count} reviews (12%)</p><small>Verified buyers</small></li>'
    ),
    "a filter": rows(
        '<li><i class="stars-{n}"></i><span>{grade}</span><p>Show only these {count} reviews</p></li>'
    ),
    "averages of aspects": "".join(
        f'<div class="aspect"><b class="name">{name}</b>'
        f'<i class="stars" aria-label="{stars} out of 5 stars"></i>'
        f"<p>Based on {count} reviews</p></div>"
        for name, stars, count in (("Value", 4.5, 80), ("Quality", 4, 78), ("Looks", 5, 61))
    ),
    "a summary with a date": '<div class="reviews"><div class="review-summary"><i class="stars-4"></i>'
    '<p class="text">Based on 87 reviews</p><b class="name">Steel Kettle</b>'
    "<time>2025-03-14</time></div></div>",
    "rivals": rivals("{} Reviews"),
    "rivals with a link to their reviews": rivals("Read all {} reviews"),
    "rivals in French": rivals("({} avis)"),
}


@pytest.mark.parametrize("name", AROUND_REVIEWS)
def test_nothing_is_read_before_the_reviews_arrive(name):
    assert infer_rule(URL, shop(f"<div>{AROUND_REVIEWS[name]}</div>")) is None


@pytest.mark.parametrize("name", AROUND_REVIEWS)
def test_only_the_reviews_are_read_once_they_have(name):
    page = read_page(shop(f"<div>{AROUND_REVIEWS[name]}</div><div>{OWN_DESIGNS['no classes']}</div>"), URL)
    assert [(review.text, review.rating, review.date) for review in page.distinct_reviews] == EXPECTED


@pytest.mark.parametrize(
    "texts",
    [
        ("Love it", "Good kettle", "It will do", "Too loud", "Leaks"),
        ("A good kettle",) * 3 + ("Not a good kettle",) * 2,
        ("100% happy", "Bought 2", "3 months, fine", "200 reviews cannot be right", "Broke in 1 day"),
    ],
)
def test_short_undated_reviews_sorted_by_rating_are_no_histogram(texts):
    reviews = [(f"Jo {'ABCDE'[n]}.", "", text, 5 - n, (2025, 1, 5)) for n, text in enumerate(texts)]
    card = (
        '<div class="review"><i class="stars-{stars}"></i><b class="author">{author}</b><p>{text}</p></div>'
    )
    page = read_page(shop(cards(card, reviews=reviews)), URL)
    assert [review.text for review in page.distinct_reviews] == list(texts)


@pytest.mark.parametrize(
    "stars",
    [
        '<div><i class="stars stars-{ten}"></i><b>{stars}.0 out of 5</b></div>',
        '<div><i class="stars stars-{stars}0"></i></div><div>Looks <b>5 out of 5</b></div>',
    ],
)
def test_a_class_of_ten_is_five_stars_in_halves_or_one_in_tenths(stars):
    card = '<div class="review">' + stars + "<b>{author}</b><time>{day}</time><p>{text}</p></div>"
    page = read_page(shop(cards(card)), URL)
    assert [review.rating for review in page.distinct_reviews] == [stars for *_, stars, _ in REVIEWS]
