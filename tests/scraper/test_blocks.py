import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.scraper.pages import as_sent, fixture
from unshill_scraper import read_blocks

PAGES = {name: as_sent(name) for name in ("amazon-2026.html", "yelp-2025.html")}
ODD_BLOCKS = ["", "\x00", "\ud83d", "<", "https://example.com", "<div>" * 20_000, "<?xml version='1.0'?><a/>"]


@pytest.mark.parametrize("name", PAGES)
def test_odd_blocks_cost_the_others_nothing(name):
    url, blocks, facts, state = PAGES[name]
    page = read_blocks(url, ODD_BLOCKS + blocks, ODD_BLOCKS + facts, state)
    clean = read_blocks(url, blocks, facts, state)
    assert page.reviews == [None] * len(ODD_BLOCKS) + clean.reviews
    assert page.listing == clean.listing


@pytest.mark.parametrize("name", PAGES)
@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(start=st.integers(0, 1200), length=st.integers(0, 200), noise=st.text() | st.text('0123456789<>/.,"k'))
def test_damaged_html_never_gives_an_impossible_value(name, start, length, noise):
    url, blocks, facts, state = PAGES[name]

    def damage(html):
        at = start % len(html)
        return html[:at] + noise + html[at + length :]

    page = read_blocks(url, [damage(blocks[1])], list(map(damage, facts)), state)
    [review] = page.reviews
    assert page.status == ("ok" if review else "unreadable")
    assert review is None or review.rating in (None, 1, 2, 3, 4, 5)
    assert page.listing.average is None or 1 <= page.listing.average <= 5


def test_a_repeated_block_is_one_review():
    url, blocks, facts, state = PAGES["amazon-2026.html"]
    page = read_blocks(url, blocks + blocks[:2], facts, state)
    assert (len(page.reviews), len(page.distinct_reviews)) == (len(blocks) + 2, len(blocks))


@pytest.mark.parametrize("name", PAGES)
def test_no_name_is_left_in_what_is_sent(name):
    assert "Reviewer" in fixture(name)[0]
    assert not any(private in str(PAGES[name]) for private in ("Reviewer", "Signed-in"))
