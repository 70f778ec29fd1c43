"""A site renames its hooks: the general reader takes over or, failing that, the popup says what is wrong."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.shopper import BADGES, DEMO, DEMO_URL, INERT, REAL, axe_violations, real_html

BODY = "review-body|reviewRichContentContainer|reviewText\\w*|review-collapsed"
CHANGES = {
    "Amazon's bodies": ("amazon/com-product-2026-2.html", f'(?<=data-hook=")(?:{BODY})(?=")'),
    "Amazon's cards": (
        "amazon/com-product-2026-2.html",
        f'(?<=data-hook=")(?:review|review-date|{BODY})(?=")',
    ),
    "Yelp's list": ("yelp/com-biz-2025-6.html", '(?<= id=")reviews(?=")'),
}
RENAMED_DEMO = re.sub(CHANGES["Amazon's cards"][1], "renamed", DEMO)


@pytest.mark.parametrize("change", CHANGES if REAL else ())
def test_the_general_reader_takes_over_on_a_real_page(shopper, change):
    file, hooks = CHANGES[change]
    [entry] = [entry for entry in REAL if entry["file"] == file]
    page = shopper.visit(entry["url"], re.sub(hooks, "renamed", real_html(entry)), INERT)
    expect(page.locator(BADGES)).to_have_count(entry["expected"]["count"])
    expect(shopper.popup(page).locator(".notice")).to_contain_text("has changed its layout")
    read = [review["excerpt"] for review in shopper.report(page)["answer"]["reviews"]]
    for review in entry["expected"]["reviews"]:
        assert any(excerpt.startswith(review["body40"].strip()) for excerpt in read)


def test_the_safety_net_stores_nothing_and_gives_way_to_the_sites_own_rules(shopper, backend):
    page = shopper.visit(DEMO_URL, RENAMED_DEMO)
    expect(page.locator(BADGES)).to_have_count(12)
    popup = shopper.popup(page)
    expect(popup.locator(".notice")).to_contain_text("Amazon has changed its layout")
    assert axe_violations(popup) == []
    page.locator("#RDEMO0004 .chip").click()
    assert page.get_by_role("button", name="Wrong").count() == 0
    assert "B0DEMO0001" not in backend.stored()

    page.evaluate("html => document.documentElement.innerHTML = html", DEMO)
    expect(popup.locator(".notice")).to_have_count(0)
    expect(page.locator(BADGES)).to_have_count(12)


@pytest.mark.parametrize(
    "html", [RENAMED_DEMO, DEMO.replace("review-body", "renamed")], ids=["cards", "bodies"]
)
def test_when_the_general_reader_fails_too_the_layout_is_blamed(shopper, html):
    with shopper.context.route("**/api/v1/rules", lambda route: route.fulfill(json={"rule": None})):
        page = shopper.visit(DEMO_URL, html)
        expect(shopper.popup(page).get_by_role("heading", name="could not be read")).to_be_visible()
        shopper.wait_for(lambda: shopper.toolbar(page) == "!")
        assert page.locator(BADGES).count() == 0
