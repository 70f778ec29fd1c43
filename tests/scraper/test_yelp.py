import datetime
import json

import pytest

from tests.scraper.pages import as_sent
from unshill_scraper import read_blocks
from unshill_scraper.records import make_key

CARD = """<li><a href="/user_details?userid=someone"></a>
<div class="user-passport-stats__x">
  <div aria-label="Freunde"><span class="icon--16-friends-v2"></span><span>1.204</span></div>
  <div aria-label="Beiträge"><span class="icon--16-review-v2"></span><span>7</span></div>
</div>
<div role="img" aria-label="Bewertung: 4 Sterne"></div><span>{}</span>
<p class="comment__x">Wir waren am 1.1.2020 dort.</p></li>"""


def read(host, date):
    return read_blocks(f"https://{host}/biz/somewhere", [CARD.format(date)]).reviews[0]


def test_translated_labels():
    review = read("www.yelp.de", "24. Sept. 2025")
    assert (review.rating, review.reviewer_friends, review.reviewer_reviews) == (4, 1204, 7)
    assert review.date == datetime.date(2025, 9, 24)


@pytest.mark.parametrize(
    ("host", "month"), [("www.yelp.com", 3), ("www.yelp.co.uk", 4), ("www.yelp.com.au", 4), ("fr.yelp.ca", 4)]
)
def test_numeric_dates_follow_the_domain(host, month):
    assert read(host, "3/4/2022").date.month == month


def test_a_date_in_the_text_is_not_the_reviews_date():
    assert read("www.yelp.de", "").date is None


def test_the_key_does_not_depend_on_the_embedded_data_or_the_order():
    url, blocks, facts, state = as_sent("yelp-2025.html")
    fresh = read_blocks(url, blocks, facts, state).reviews
    resorted = read_blocks(f"{url}?sort_by=date_asc", blocks[::-1], facts, None).reviews[::-1]
    assert [review.key for review in fresh] == [review.key for review in resorted]
    assert len({review.key for review in fresh}) == len(blocks)
    assert (fresh[0].reviewer_reviews, resorted[0].reviewer_reviews) == (48, None)


def test_only_listed_fields_of_the_reviewers_shown_are_kept():
    state = json.dumps(as_sent("yelp-2025.html")[3])
    assert "friendCount" in state
    assert "signed-in" not in state
    assert "displayName" not in state
    assert as_sent("yelp-2025-paged.html")[3] == {}


def test_embedded_data_of_the_wrong_shape_is_ignored():
    url, blocks, facts, state = as_sent("yelp-2025.html")
    for junk in (None, [], "x", {"author": 1, "reviewCount": -1, "friendCount": "3"}):
        review = read_blocks(url, blocks, facts, dict.fromkeys(state, junk)).reviews[0]
        assert (review.id, review.reviewer_reviews, review.reviewer_friends) == (review.key, None, None)


def test_an_update_keeps_its_key_and_claims_those_that_had_a_date_in_them():
    url = "https://www.yelp.com/biz/somewhere"
    first = read_blocks(url, [CARD.format("May 1, 2024")]).reviews[0]
    page = read_blocks(url, [CARD.format("Sep 9, 2025").replace("dort.", "dort. Und wieder.")])
    assert (page.reviews[0].key, page.reviews[0].reviewer) == (first.key, first.reviewer)
    assert page.former_keys([first.date]) == {make_key("yelp:somewhere", "someone", "2024-05-01"): first.key}
    elsewhere = read_blocks(f"{url}-else", [CARD.format("May 1, 2024")]).reviews[0]
    assert (elsewhere.key == first.key, elsewhere.reviewer == first.reviewer) == (False, True)
