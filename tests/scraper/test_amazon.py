from unshill_scraper import read_blocks, read_page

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


def test_a_translation_alone_is_not_taken_for_the_review():
    assert read(TRANSLATION + SEE_ORIGINAL.format("")) is None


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
    assert read_page(moved, URL).status == "unreadable"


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
