import re

import pytest

from unshill_scraper import read_blocks, read_page, review_url

URL = "https://www.amazon.com/dp/B0FIXTURE1"
ORIGINAL = '<div data-hook="reviewRichContentContainer" lang="fr-FR"><p>Très bien.</p></div>'
TRANSLATION = '<div data-hook="reviewRichContentContainer" lang="en-US"><p>Very good indeed.</p></div>'
SEE_ORIGINAL = '<a data-hook="seeOriginalReviewLink" class="{}">See original</a>'


def card(inner, opening='<div id="RFIXTURE1" data-hook="review">'):
    return (
        f'{opening}<i data-hook="review-star-rating" class="a-icon a-star-4"></i>'
        f'<span data-hook="review-date">Reviewed in France on May 2, 2026</span>{inner}</div>'
    )


def read(*arguments):
    return read_page(card(*arguments), URL).reviews[0]


def test_the_original_is_read_beside_a_translation():
    assert read(ORIGINAL + TRANSLATION + SEE_ORIGINAL.format("_x_hidden_y")).text == "Très bien."
    shown = f'{TRANSLATION}<div class="_x_hidden_y">{ORIGINAL}</div>{SEE_ORIGINAL.format("")}'
    assert read(shown).text == "Très bien."


def test_a_translation_alone_is_marked_and_is_the_same_review():
    translated = read(TRANSLATION + SEE_ORIGINAL.format(""))
    assert (translated.altered, translated.key) == ("translated", read(ORIGINAL).key)
    assert read(ORIGINAL).altered is None


def test_the_reviewer_is_a_hash_of_the_account_on_any_storefront():
    def reviewer(href, url=URL):
        profile = f'<a class="a-profile" href="{href}"><span class="a-profile-name">Ann</span></a>'
        return read_page(card(profile + ORIGINAL), url).reviews[0].reviewer

    first = reviewer("/gp/profile/amzn1.account.AAA/ref=one")
    assert re.fullmatch("[0-9a-f]{24}", first)
    assert first == reviewer("/gp/profile/amzn1.account.AAA?ref=two", "https://amazon.de/dp/B0FIXTURE2")
    assert first != reviewer("/gp/profile/amzn1.account.BBB")
    assert reviewer("javascript:void(0)") is None


@pytest.mark.parametrize("path", ["gp/customer-reviews/RFIXTURE1/ref=x?ie=UTF8", "review/RFIXTURE1"])
def test_a_single_review_belongs_to_the_product_that_it_links_to(path):
    link = '<a data-hook="product-link" href="/Kettle/dp/B0FIXTURE1/ref=cm_cr">Kettle</a>'
    page = read_page(link + card(ORIGINAL), f"https://www.amazon.com/{path}")
    assert (page.listing.id, page.listing.name) == ("amazon.com:B0FIXTURE1", "Kettle")
    assert review_url(page.listing, page.reviews[0]) == "https://www.amazon.com/gp/customer-reviews/RFIXTURE1"
    elsewhere = link.replace('"/Kettle', '"https://www.yelp.com/biz')
    assert read_page(elsewhere + card(ORIGINAL), f"amazon.com/{path}").listing.id == "amazon.com:RFIXTURE1"


def test_mobile_card_with_the_2026_hooks():
    short = '<div data-hook="reviewRichContentContainer" lang="fr-FR">Très…</div>'
    review = read(
        f'<h5 data-hook="reviewTitle">Bon</h5>{short}{ORIGINAL}',
        '<div id="RFIXTURE1" data-hook="mobley-review-content">',
    )
    assert (review.id, review.title, review.text) == ("RFIXTURE1", "Bon", "Très bien.")


def test_inline_tags_add_no_space_and_breaks_do():
    body = '<span data-hook="review-body">un<b>break</b>able<br>lid<!-- note --><p>and</p>base</span>'
    assert read(body).text == "unbreakable lid and base"


def test_vine_is_read_from_labels_only():
    body = '<span data-hook="review-body">Not an Amazon Vine review.</span>'
    assert not read(f'<a data-hook="format-strip">Color: Vine Green</a>{body}').vine
    assert read(f'<div data-hook="review-badges"><span>Vine Customer Review</span></div>{body}').vine


def test_a_review_with_no_body_differs_from_a_body_in_an_unknown_place():
    assert read('<h5 data-hook="reviewTitle">Five stars from all of us</h5>').text == ""
    moved = card('<div data-hook="somethingNew">The lid came off in the first week.</div>')
    brief = card('<div data-hook="somethingNew">Love it</div>')
    page = read_blocks(URL, [moved, brief])
    assert (page.status, page.reviews) == ("unreadable", [None, None])


def test_a_card_without_an_id_gets_a_stable_key():
    first, again, other = (
        read(f'<span data-hook="review-body">{text}</span>', '<div data-hook="review">').key
        for text in ("Good", "Good", "Bad")
    )
    assert first == again != other


def test_histogram_from_percentages_where_the_bars_have_no_values():
    rows = "".join(
        f"<li>{5 - row} star <span>{share}%</span></li>" for row, share in enumerate((70, 10, 10, 0, 10))
    )
    listing = read_blocks(URL, [], [f'<ul id="histogramTable">{rows}</ul>']).listing
    assert listing.star_shares == {5: 0.7, 4: 0.1, 3: 0.1, 2: 0, 1: 0.1}
