"""A card of each site that is read by its rules alone. The words are model-written."""
# ruff: noqa: E501

import datetime
import json
import re

import pytest

from tests.scraper.shops import EXPECTED, REVIEWS, cards, product
from unshill_scraper import SITES, read_page
from unshill_scraper.saved import parse_document
from unshill_scraper.trim import trim

TEXT = "The soup was cold, and when we said so they brought another that was just as cold as the first one."
DAY = datetime.date(2026, 1, 16)
# By name: the address, a card that gives four stars, and what else it shows.
CARDS = {
    "trustpilot": (
        "https://www.trustpilot.com/review/cafe.example",
        '<article data-service-review-card-paper><a href="/users/ab12"><span data-consumer-name-typography>Ann</span>'
        '<div data-consumer-reviews-count="26"></div></a><time datetime="2026-01-16T20:00:00Z">4 days ago</time>'
        '<div data-service-review-rating="4"></div><a href="/reviews/69ab"><h2 data-service-review-title-typography>Cold</h2></a>'
        "<p data-service-review-text-typography>TEXT</p><p data-service-review-business-reply-text-typography>Sorry, Ann</p></article>",
        {"date": DAY, "reviewer_reviews": 26, "title": "Cold", "id": "69ab"},
    ),
    "google_maps": (
        "https://www.google.com/maps/place/Cafe/",
        '<div class="jftiEf" aria-label="Ann" data-review-id="Ci9"><button data-href="/maps/contrib/91/reviews"><div class="d4r55">Ann</div>'
        '<div class="RfnDt">Local Guide · 1,204 reviews · 2 photos</div></button><span class="kvMYJc" role="img" aria-label="4 つ星"></span>'
        '<span class="rsqaWe">2 weeks ago</span><div class="MyEned"><span class="wiI7pd">TEXT</span></div>'
        "<button>Translated by Google ・ See original (French)</button>"
        '<div class="CDe7pd"><div class="wiI7pd">Sorry, Ann</div></div></div>',
        {"approximate_date": True, "reviewer_reviews": 1204, "altered": "translated"},
    ),
    "tripadvisor": (
        "https://www.tripadvisor.com.br/Restaurant_Review-g1-d2-Reviews-Cafe.html",
        '<div data-automation="reviewCard"><a href="/Profile/a1">Ann</a><div><span><span>12</span> contribuições</span></div>'
        '<svg data-automation="bubbleRatingImage"><title>4 de 5 círculos</title></svg>'
        '<h3 data-test-target="review-title"><a href="/ShowUserReviews-g1-d2-r33-Cafe.html">Cold</a></h3><div>dez. de 2025 • Família</div>'
        '<div data-test-target="review-body"><span>TEXT</span><button>Leia mais</button><button>Ler menos</button></div>'
        "<div>Custo<svg><title>2 de 5 círculos</title></svg></div><div>Feita em 16 de janeiro de 2026</div>"
        "<div><div>Feita em 20 de janeiro de 2026</div></div></div>",
        {"date": DAY, "approximate_date": False, "reviewer_reviews": 12, "title": "Cold", "id": "33"},
    ),
    "etsy": (
        "https://www.etsy.com/listing/1/mug",
        '<div data-review-region="48"><span data-stars-svg-container><span class="wt-screen-reader-only">4 out of 5 stars</span></span>'
        '<p><a href="/people/a1" data-review-username>Ann</a> Jan 16, 2026</p><p id="review-preview-toggle-0">TEXT</p></div>',
        {"date": DAY},
    ),
    "ebay": (
        "https://www.ebay.com/itm/123456789012",
        '<li class="x-review-section"><div data-stars="4-0"></div><div class="x-review-section__author"><a href="/usr/a1"><span>Ann</span></a></div>'
        '<span class="x-review-section__date">Jan 16, 2026</span><div class="x-review-section__content">TEXT</div>'
        '<p class="x-review-section__attr">Verified purchase: Yes</p></li>',
        {"date": DAY, "verified": True},
    ),
    "goodreads": (
        "https://www.goodreads.com/book/show/1-soup",
        '<article class="ReviewCard" aria-label="Review by Ann"><div class="ReviewerProfile__avatar"><a href="/user/show/7-ann"></a></div>'
        '<div class="ReviewerProfile__name">Ann</div><div class="ReviewerProfile__meta"><span>1 review</span><span>9 followers</span></div>'
        '<section class="ReviewCard__row"><div class="ShelfStatus"><span class="RatingStars" aria-label="Rating 4 out of 5"></span></div>'
        '<a href="/review/show/35">January 16, 2026</a></section><section class="ReviewText__content">TEXT</section></article>',
        {"date": DAY, "reviewer_reviews": 1},
    ),
    "bestbuy": (
        "https://www.bestbuy.ca/en-ca/product/pot/18165489/review",
        '<div class="reviewItem_2m"><div data-automation="star-rating-wrapper">'
        + "".join(
            f'<div class="ratableStar"><div style="width: {n}%"></div></div>' for n in (100, 100, 100, 100, 0)
        )
        + '</div><span class="author_2">Ann</span><span data-automation="rating-date" data-date="2026-01-16T20:04:28"></span>'
        '<div class="reviewContent_X">TEXT</div></div>',
        {"date": DAY, "reviewer": None},
    ),
}


@pytest.mark.parametrize("site", CARDS)
def test_a_card_is_read_and_its_reviewers_name_is_not_sent(site):
    url, card, shown = CARDS[site]
    html = card.replace("TEXT", TEXT)
    page = read_page(html, url)
    [review] = page.reviews
    assert (page.reader, page.listing.site, review.text, review.rating) == ("site", site, TEXT, 4)
    assert review.model_dump(include=set(shown)) == shown
    assert "reviewer" in shown or re.fullmatch("[0-9a-f]{24}", review.reviewer)
    assert "Ann" not in str(trim(parse_document(html), site))


@pytest.mark.parametrize("site", CARDS)
def test_a_body_that_has_moved_is_not_an_empty_review(site):
    url, card, _ = CARDS[site]
    page = read_page(re.sub("TEXT", "", re.sub(r"<[^<]*>(<span>)?TEXT", f"<u>{TEXT}", card)), url)
    assert page.status == "unreadable" or (page.reader, page.reviews[0].text) == ("safety_net", TEXT)


def test_tripadvisors_attractions_have_another_body():
    url, card, _ = CARDS["tripadvisor"]
    body = re.sub('<div data-test-target="review-body">.*?</div>', f'<div class="fIrGe">{TEXT}</div>', card)
    page = read_page(body, url.replace("Restaurant", "Attraction"))
    assert (page.reader, page.reviews[0].text) == ("site", TEXT)


def test_tripadvisors_small_print_is_not_a_reply_with_a_day_of_its_own():
    url, card, _ = CARDS["tripadvisor"]
    day = "<div>Feita em 16 de janeiro de 2026</div>"
    small_print = (
        "<div>Esta avaliação é a opinião de quem a escreveu, e o site não responde pelo que diz.</div>"
    )
    [review] = read_page(card.replace(day, f"<div>{day}{small_print}</div>"), url).reviews
    assert (review.date, review.approximate_date) == (DAY, False)


def test_a_shop_on_etsy_shows_the_same_reviews_as_its_items():
    card = (
        '<li data-review-region="48"><p class="shop2-review-attribution"><a href="/people/a1">Ann</a> on Jan 16, 2026</p>'
        '<span class="stars-svg"><span class="screen-reader-only">4 out of 5 stars</span></span>'
        f'<div class="wt-sem-text-secondary"><p class="prose">{TEXT}</p></div><div data-region="response">Sorry, Ann</div></li>'
    )
    url, on_item, _ = CARDS["etsy"]
    page = read_page(card, "https://www.etsy.com/uk/shop/Mugs?ref=x")
    assert (page.listing.id, page.listing.url) == ("etsy:shop/mugs", "https://www.etsy.com/shop/mugs")
    assert page.reviews == read_page(on_item.replace("TEXT", TEXT), url).reviews
    assert "Ann" not in str(trim(parse_document(card), "etsy"))


def test_a_teaser_is_the_review_that_it_repeats():
    url, card, _ = CARDS["trustpilot"]
    teaser = card.replace("data-service-review-text", "data-relevant-review-text").replace(
        "/reviews/69ab", ""
    )
    page = read_page(
        teaser.replace("TEXT", "The soup was... <span>See more</span>") + card.replace("TEXT", TEXT), url
    )
    assert [review.altered for review in page.reviews] == ["cut", None]
    assert [review.text for review in page.distinct_reviews] == [TEXT]


def walmart_data():
    listed = [
        {
            "reviewText": text,
            "rating": stars,
            "reviewSubmissionTime": f"{month}/{day}/{year}",
            "badges": [{"id": "VerifiedPurchaser"}] if stars > 1 else None,
        }
        for _, _, text, stars, (year, month, day) in REVIEWS
    ]
    data = {"props": {"pageProps": {"initialData": {"data": {"reviews": {"customerReviews": listed}}}}}}
    return f'<script id="__NEXT_DATA__">{json.dumps(data)}</script>'


@pytest.mark.parametrize("shown", [0, 1, 3])
@pytest.mark.parametrize(
    ("url", "data"),
    [
        ("https://www.walmart.com/ip/pot/1", walmart_data()),
        ("https://www.bestbuy.com/site/pot/6216393.p", product()),
    ],
    ids=["walmart", "bestbuy"],
)
def test_embedded_reviews_count_once_however_many_have_cards(url, data, shown):
    page = read_page(
        f"<h1>Pot</h1>{data}<ul>{cards('<li><b>{author}</b><p>{text}</p></li>', reviews=REVIEWS[:shown])}</ul>",
        url,
    )
    assert [(review.text, review.rating, review.date) for review in page.reviews] == EXPECTED
    assert page.reader == "site"


def test_only_amazon_and_yelp_are_asked_for_at_installation():
    assert [name for name, site in SITES.items() if not site["optional"]] == ["amazon", "yelp"]
