import datetime
import re

import pytest

from tests.scraper.designs import DESIGNS, LOOKALIKES
from tests.scraper.pages import fixture
from tests.scraper.shops import (
    EXPECTED,
    NOT_REVIEWS,
    OWN_DESIGNS,
    REVIEWS,
    URL,
    WIDGETS,
    cards,
    product,
    shop,
)
from unshill_scraper import read_page

PLAIN = (
    '<div class="review"><i class="stars-{stars}"></i><b class="author">{author}</b>'
    "<time>{day}</time><p>{text}</p></div>"
)
LONG = (
    "I have had it on the boat for two summers now and the salt has not got into the switch,"
    " which is more than the last one managed"
)


def read(html, url=URL):
    return [(review.text, review.rating, review.date) for review in read_page(html, url).distinct_reviews]


@pytest.mark.parametrize("name", [*WIDGETS, *OWN_DESIGNS, *DESIGNS])
def test_reviews_are_read_and_nothing_else(name):
    page = read_page(shop((WIDGETS | OWN_DESIGNS | DESIGNS)[name]), URL)
    assert [(review.text, review.rating, review.date) for review in page.reviews] == EXPECTED
    assert (page.reader, page.listing.name) == ("general", "Steel kettle")
    assert not any(author in review.model_dump_json() for review in page.reviews for author, *_ in REVIEWS)


@pytest.mark.parametrize("name", WIDGETS)
def test_a_widget_that_renames_its_classes_is_still_read(name):
    assert (
        read(shop(re.sub(r"\b(jdgm|oke|stamped|bv|yotpo|pr|main|woocommerce)-", "new-", WIDGETS[name])))
        == EXPECTED
    )


@pytest.mark.parametrize("name", NOT_REVIEWS | LOOKALIKES)
def test_what_only_looks_like_reviews(name):
    page = read_page((NOT_REVIEWS | LOOKALIKES)[name], URL)
    assert (page.status, page.reviews) == ("no_reviews", [])


def test_every_paragraph_of_a_text_that_has_no_box_of_its_own():
    reviews = [("Jo", "", f"{LONG}.</p><p>The handle is loose now.", 5, (2025, 1, 5)), *REVIEWS]
    assert read(shop(cards(PLAIN, reviews=reviews)))[0][0] == f"{LONG}. The handle is loose now."


def test_the_start_of_a_text_beside_the_whole_counts_once():
    both = (
        f'<span class="short">{LONG[:60]}</span><span class="long">{LONG}.</span><span>…</span><a>Expand</a>'
    )
    reviews = [("Jo", "", both, 5, (2025, 1, 5)), *REVIEWS]
    assert read(shop(cards(PLAIN, reviews=reviews)))[0][0] == f"{LONG}."


@pytest.mark.parametrize(
    "section",
    [
        "<dd><strong>{}:</strong> {}</dd>",
        "<div><p><b>{}</b></p><p><span>{}</span></p></div>",
        "<h5>{}</h5><div>{}</div>",
    ],
)
def test_pros_and_cons_are_one_text(section):
    sections = section.format("Pros", "{text}") + section.format("Cons", "{title}")
    page = shop(cards(PLAIN.replace("<p>{text}</p>", f"<dl>{sections}</dl>")))
    assert [text for text, _, _ in read(page)] == [f"{text} {title}" for _, title, text, _, _ in REVIEWS]


def test_pros_and_cons_that_the_reviewer_typed_stay():
    reviews = [("Jo", "", f"<b>Pros:</b> {LONG}.<br><b>Cons:</b> none", 5, (2025, 1, 5)), *REVIEWS]
    assert read(shop(cards(PLAIN, reviews=reviews)))[0][0] == f"Pros: {LONG}. Cons: none"


def test_the_box_around_a_refused_list_is_not_a_review():
    asked = cards(PLAIN.replace('"review"', '"question"'))
    about = f'<div class="overall"><i class="stars-5"></i></div><p>{LONG}.</p>'
    assert read(shop(f'<div class="review">{about}<div>{asked}</div></div>')) == []


def test_an_address_can_say_that_the_page_lists_reviews():
    page = f"<ul>{cards(PLAIN.replace('review', 'post'))}</ul>"
    assert read(page, "https://shop.example/kettles/recenze") == EXPECTED
    assert read(page, "https://shop.example/kettles/talk") == []


def test_a_lone_review():
    assert read(shop(f'<div id="reviews">{cards(PLAIN, reviews=REVIEWS[:1])}</div>')) == EXPECTED[:1]


@pytest.mark.parametrize("number", [0, 3])
def test_a_lone_review_is_more_than_its_head(number):
    card = (
        '<div class="review"><div class="review-head"><i class="stars-{stars}"></i><b>{author}</b>'
        "<time>{day}</time>{row}</div><p>{text}</p></div>"
    )
    lone = cards(
        card, lambda count: '<span class="hidden-text">Review posted</span>' * (count > 4), [REVIEWS[number]]
    )
    assert read(shop(lone)) == [EXPECTED[number]]


def test_the_average_may_lead_a_short_list():
    average = '<div class="review"><i class="stars-45"></i><b></b><time></time><p>All our reviews</p></div>'
    assert read(shop(average + cards(PLAIN, reviews=REVIEWS[:2]))) == EXPECTED[:2]


def test_a_review_on_a_listing_may_lead_to_its_photo():
    card = PLAIN.replace("</p>", '</p><a href="/media/{n}"><img></a>')
    assert read(shop(product([]) + cards(card))) == EXPECTED


def test_a_lone_review_with_no_names_under_its_heading():
    card = '<div><i class="stars-{stars}"></i><b>{author}</b><span>{day}</span><p>{text}</p></div>'
    assert read(shop(cards(card, reviews=REVIEWS[:1]))) == EXPECTED[:1]


def test_reviews_of_one_word_without_a_date_and_no_name_as_a_title():
    brief = [("kim_77", "Perfect", 5), ("Lou", "Good", 4), ("max.b2", "Excellent", 5), ("Jo B.", "Top", 5)]
    reviews = [(author, "", text, stars, (2025, 1, 5)) for author, text, stars in brief]
    card = (
        '<div class="review"><i class="stars-{stars}"></i><h4 class="name">{author}</h4><p>{text}</p></div>'
    )
    read = read_page(shop(cards(card, reviews=reviews)), URL).reviews
    assert [(each.title, each.text, each.rating) for each in read] == [(None, *each[1:]) for each in brief]


def test_a_tab_can_say_that_its_pane_holds_reviews():
    card = '<div><i class="stars-{stars}"></i><b>{author}</b><span>{day}</span><p>{text}</p></div>'
    pane = f'<div id="t3">{cards(card)}</div>'
    assert read(shop(f'<a href="#t3">Reviews (4)</a>{pane}', "")) == EXPECTED
    assert read(shop(pane, "")) == []


def test_embedded_reviews_have_the_same_keys_with_cards_and_without():
    bare = cards("<div><b>{author}</b><div>{text}</div></div>")
    alone, placed = (read_page(shop(product() + inner), URL) for inner in ("", bare))
    assert [(review.text, review.rating, review.date) for review in alone.reviews] == EXPECTED
    assert placed.reviews == alone.reviews
    assert (alone.listing.average, alone.listing.rating_count) == (4.2, 87)


@pytest.mark.parametrize(
    ("pattern", "instead"),
    [
        (r'json">(.*)</script>', r'json">//<![CDATA[\n\1\n//]]></script>'),
        (r"\}\]\}", "},]}"),
        ('"Review"', '"review"'),
        ("reviewBody", "text"),
        (r'\{"ratingValue": ("\d")\}', r"\1"),
        (r'(\{"ratingValue": "\d"\})', r"[\1]"),
        ('"reviewBody"', '"positiveNotes": {}, "reviewBody"'),
        (r'"aggregateRating": [^}]*\},|(?<="Person", "name": ")[^"]*', ""),
        ('"2025-03-14"', '"Fri Mar 14 10:00:00 UTC 2025"'),
    ],
)
def test_json_ld_as_shops_write_it(pattern, instead):
    data, changes = re.subn(pattern, instead, product())
    assert changes and read(shop(data)) == EXPECTED


def test_undated_praise_does_not_displace_the_embedded_reviews():
    praise = cards(
        '<div class="review"><i class="stars-5"></i><p>{title}, I say</p><cite>{author}</cite></div>'
    )
    assert read(shop(product() + praise)) == EXPECTED


def test_a_run_of_siblings_never_takes_its_neighbours_rating():
    runs = cards('<p>{text}</p><div><i class="stars-{stars}"></i><b>{author}</b> {day}</div>')
    assert read(shop(runs + '<p class="more">Tell us what you think of your kettle.</p>')) == EXPECTED


def test_round_the_clock_is_no_date():
    card = PLAIN.replace("{day}", "{day:%m/%d/%Y}")
    assert read(
        shop("Open 24/7/365" + cards(card, reviews=[("Jo", "", LONG, 4, (2024, 6, 5))])),
        "https://a.example.com/",
    ) == [(LONG, 4, datetime.date(2024, 6, 5))]


def test_a_ten_point_scale():
    found = read(shop(cards(PLAIN.replace('<i class="stars-{stars}">', '<i class="score">{ten}'))))
    assert [rating for _, rating, _ in found] == [5, 3.22, 1.44, 4.11]


def test_a_relative_date_is_approximate():
    review = read_page(shop(cards(PLAIN.replace("{day}", "3 weeks ago"))), URL).reviews[0]
    assert (review.date, review.approximate_date) == (datetime.date.today() - datetime.timedelta(21), True)


def test_text_cut_short_is_marked_and_keeps_its_key_when_opened():
    def first(text, more=""):
        reviews = [("Jo", "", text, 5, (2025, 1, 5)), *REVIEWS]
        return read_page(shop(more + cards(PLAIN, reviews=reviews)), URL).reviews[0]

    cut, whole = first(f"{LONG[:110]}... <a>Read more</a>"), first(LONG)
    assert (cut.altered, whole.altered, cut.key) == ("cut", None, whole.key)
    assert first(f"{LONG[:110]}…</p><p hidden>{LONG}").text == LONG
    assert first(f"{LONG[:50]}<span>...</span><span hidden>{LONG[50:]}</span>").text == LONG
    assert first("</p><button>Spoiler</button><p>").altered == "cut"
    assert first("Hmm...").altered is None
    completed = first(f"{LONG[:40]}…", product([("Jo", "", LONG, 5, (2025, 1, 5))]))
    assert (completed.text, completed.altered, completed.key) == (LONG, None, whole.key)


def test_an_edited_review_keeps_its_key():
    before, after = (
        read_page(shop(cards(PLAIN, reviews=[("Jo", "", text, stars, day), *REVIEWS])), URL).reviews[0]
        for text, stars, day in ((LONG, 5, (2025, 1, 5)), (f"{LONG}. Update: it broke.", 2, (2025, 8, 1)))
    )
    assert before.key == after.key


def test_a_translation_is_marked():
    page = read_page(shop(cards(PLAIN.replace("</p>", "</p><button>See original</button>"))), URL)
    assert [review.altered for review in page.reviews] == ["translated"] * 4


def test_copies_by_other_people_count_and_a_repeated_card_does_not():
    ring = [(name, "", LONG, 5, (2025, 1, 5)) for name in ("Jo", "Kim", "Lou", "Max", "Jo")]
    assert read(shop(cards(PLAIN, reviews=ring))) == [(LONG, 5, datetime.date(2025, 1, 5))] * 4


def test_keys_and_reviewers_are_of_one_site_only():
    html = shop(cards(PLAIN.replace("{author}", '<a href="/users/{n}">{author}</a>')))
    here, variant, there = (
        read_page(html, url).reviews[0] for url in (URL, f"{URL}-red", "https://other.example/")
    )
    assert (here.key, here.reviewer) == (variant.key, variant.reviewer)
    assert {here.key, here.id, here.reviewer}.isdisjoint({there.key, there.id, there.reviewer})


@pytest.mark.parametrize(
    ("name", "hook", "new"),
    [
        ("amazon-2026.html", "data-hook=", "data-part="),
        ("amazon-li.html", "data-hook=", "data-part="),
        ("amazon-div.html", 'data-hook="review-(?:body|collapsed)"', ""),
        ("yelp-2025.html", 'id="reviews"', ""),
    ],
)
def test_the_safety_net_takes_over_and_says_so(name, hook, new):
    html, url = fixture(name)
    changed = re.sub(hook, new, html)
    page = read_page(changed, url)
    assert (page.reader, page.listing.id) == ("safety_net", read_page(html, url).listing.id)
    assert "changed its layout" in page.notes[0]
    assert read(changed, url) == read(html, url)


@pytest.mark.parametrize(
    "box",
    [
        '<div class="rating"><input type="radio" checked></div>',
        '<span class="star-rating"></span>',
        '<i class="score"></i>',
        '<fieldset class="rating">' + '<input type="radio"><label></label>' * 5 + "</fieldset>",
    ],
)
def test_a_box_that_does_not_show_its_rating_gives_none(box):
    unrated = cards(PLAIN.replace('<i class="stars-{stars}"></i>', box))
    assert read(shop(unrated)) == [(text, None, day) for text, _, day in EXPECTED]


def test_every_review_of_a_wall_in_even_columns():
    more = [
        ("Tom", "", f"{LONG}.", 4, (2024, 5, 15)),
        ("Sue", "", "It matches my toaster.", 5, (2024, 4, 25)),
    ]
    columns = "".join(f"<div>{cards(PLAIN, reviews=(REVIEWS + more)[n::3])}</div>" for n in range(3))
    assert {text for text, *_ in read(shop(columns))} == {text for _, _, text, *_ in REVIEWS + more}


_BRIEF = [("Jo", "", "Pours well.", 4, (2025, 1, 5)), ("Kim", "", "Too heavy!", 2, (2025, 1, 6))]


@pytest.mark.parametrize("number", [1, 2])
@pytest.mark.parametrize(
    "beside",
    [
        "",
        "<div>Finish chosen: brushed steel with an oak handle</div>",
        '<div class="text-heading">Steel kettle with a whistle, 2 litres</div>',
        '<div class="content__title">What I think after a week with it.</div>',
        '<span class="tag">Well packed and sent on time</span>',
        "<div><b>Acme Ltd responded on 2025-02-01</b><div>A lighter one is on its way to you.</div></div>",
        "<div>Originally posted on the maker's own site.</div>",
    ],
)
def test_a_few_brief_reviews_beside_longer_words_of_the_site(beside, number):
    card = (
        '<div><i class="stars-{stars}"></i><b>{author}</b><i>{day}</i><div>{text}</div>' + beside + "</div>"
    )
    found = read(shop(cards(card, reviews=_BRIEF[:number])))
    assert found == [(text, stars, datetime.date(*day)) for _, _, text, stars, day in _BRIEF[:number]]


@pytest.mark.parametrize("heading", ["Değerlendirmeler", "Đánh giá", "Ulasan", "Відгуки", "Product comments"])
def test_headings_that_announce_reviews(heading):
    assert read(shop(cards(PLAIN.replace('"review"', '"item"')), heading)) == EXPECTED


def test_a_masked_name_is_not_the_text():
    masked = [("Jo**** Ha****", "", "ok", 4, (2025, 1, 5)), ("Ki**** Le****", "", "bad", 2, (2025, 1, 6))]
    card = '<div><i class="stars-{stars}"></i><div>{author}</div><i>{day}</i><div>{text}</div></div>'
    assert [text for text, *_ in read(shop(cards(card, reviews=masked)))] == ["ok", "bad"]
