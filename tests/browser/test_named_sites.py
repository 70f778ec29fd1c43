"""A real page of each optional named site, in the real extension. The scraper's tests read all the others."""

import pytest
from playwright.sync_api import expect

from tests.browser.shopper import BADGES, INERT, NAMED_HOSTS, REAL_SITES, real_site
from tests.browser.test_layouts import COVERED

PAGES = (
    "bestbuy/com-product-2026-1.html ebay/com-item-2026-1.html etsy/com-listing-2026-1.html"
    " goodreads/com-reviews-2025-1.html googlemaps/fr-place-2025-1.html tripadvisor/com-hotel-2023-1.html"
    " trustpilot/com-2026-1.html walmart/com-product-2026-2.html"
)


@pytest.fixture(scope="module")
def browser(browser):
    browser.allow(NAMED_HOSTS)
    yield browser
    browser.forbid_all()


@pytest.mark.parametrize(
    "entry", [e for e in REAL_SITES if e["file"] in PAGES], ids=lambda entry: entry["file"]
)
def test_every_review_is_read_and_each_card_has_a_badge_that_covers_nothing(shopper, entry):
    shopper.wait_for(lambda: shopper.console.evaluate("chrome.scripting.getRegisteredContentScripts()"))
    page = shopper.visit(*real_site(entry), INERT)
    read = shopper.wait_for(lambda: shopper.report(page).get("answer"))["reviews"]
    expected = entry["expected"]["reviews"] or entry["expected"]["not_in_dom"]
    for found, review in zip(read, expected, strict=True):
        assert found["excerpt"].startswith(review["body40"].strip())
        assert review["date"] in (None, found["date"])
        assert review["rating"] in (None, found["rating"])
    expect(page.locator(BADGES)).to_have_count(entry["expected"]["count"])
    shopper.wait_for(lambda: page.evaluate(COVERED, ["body", BADGES]) == [])
