"""What leaves the page, and where it goes."""

import json
import re
from html import escape

import pytest
from playwright.sync_api import expect

from tests.browser.shopper import BADGES, DEMO, DEMO_URL
from tests.scraper.pages import INDEX, fixture


def sent_for(shopper, url, html, headers=()):
    with shopper.recording("pages") as sent:
        expect(shopper.visit(url, html, headers).locator(BADGES).first).to_be_visible()
    [body] = sent
    return body


@pytest.mark.parametrize("name", ["amazon-2026.html", "yelp-2025.html"])
def test_nothing_of_the_signed_in_user_is_sent(shopper, name):
    html, url = fixture(name)
    assert "Signed-in Shopper" in html
    body = sent_for(shopper, url, html)
    assert set(body) == {"url", "blocks", "facts", "state", "private", "again", "language"}
    assert len(body["blocks"]) == len(INDEX[name]["reviews"])
    assert "signed-in" not in json.dumps(body).lower()


def test_only_listed_fields_of_yelps_state_are_sent(shopper):
    html, url = fixture("yelp-2025.html")
    state = sent_for(shopper, url, html)["state"]
    assert {key.partition(":")[0] for key in state} == {"User", "Review"}
    assert state["User:fixture-user-06-aaaaaa"] == {
        "encid": "fixture-user-06-aaaaaa",
        "friendCount": 25,
        "reviewCount": 31,
    }
    assert set(state["Review:fixture-review-06-aaaa"]) == {"encid", "author", "createdAt"}


def test_a_reviewers_words_cannot_pass_for_a_part_of_the_state(shopper):
    html, url = fixture("yelp-2025.html")
    words = '}} & "User:fixture-user-06-aaaaaa":{"friendCount":0} &quot; {{{ \\'
    field = escape(f'"text": {json.dumps(words * 1000)}, ')
    tricky, changed = re.subn(r"&quot;Review:[\w-]+&quot;: *\{", lambda key: key[0] + field, html)
    assert changed
    assert sent_for(shopper, url, tricky)["state"] == sent_for(shopper, url, html)["state"]


@pytest.mark.parametrize("damage", ["{", "&quot;", "oops"])
def test_damaged_state_costs_no_badges(shopper, damage):
    html, url = fixture("yelp-2025.html")
    entry = "&quot;User:damaged&quot;:{" + damage + "},"
    assert sent_for(shopper, url, html.replace("<!--{", "<!--{" + entry))["state"] == {}


def test_tokens_in_the_address_and_in_blocks_are_left_behind(shopper):
    extras = """<form><input value="SECRET"></form> <!-- SECRET --> <script>"SECRET"</script>
        <a href="/?t=SECRET" data-t="SECRET"></a>"""
    body = sent_for(
        shopper, f"{DEMO_URL}/ref=SECRET?keywords=SECRET#SECRET", DEMO.replace("</p>", f"</p>{extras}")
    )
    assert body["url"].rstrip("/") == DEMO_URL
    assert "SECRET" not in json.dumps(body)


def test_search_words_are_not_sent(shopper):
    with shopper.recording("grades") as sent:
        shopper.visit_fixture("amazon-search.html")
        shopper.wait_for(lambda: sent)
    assert [body["urls"] for body in sent] == [
        [f"https://www.amazon.com/Larkspur/dp/B0FIXTURE{n}/" for n in (1, 7)]
    ]


def test_a_page_without_reviews_sends_nothing(shopper):
    with shopper.recording("pages") as sent:
        page = shopper.visit_fixture("amazon-no-reviews.html")
        shopper.wait_for(lambda: shopper.report(page).get("status") == "noReviews")
    assert sent == []


def test_a_page_that_is_no_listing_loads_none_of_the_extensions_modules(shopper):
    page = shopper.context.new_page()
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    shopper.shop.serve("https://www.amazon.com/", DEMO)
    page.goto("https://www.amazon.com/")
    page.wait_for_timeout(500)
    assert not any(url.endswith(".js") for url in requested)
    page.evaluate("url => history.pushState(null, '', url)", DEMO_URL)
    expect(page.locator(BADGES)).to_have_count(12)
    assert f"{shopper.extension_url}content/main.js" in requested


def test_the_extension_requests_nothing_from_the_site(shopper, shop):
    shop.requests.clear()
    page = shopper.visit(DEMO_URL, DEMO.replace("</p>", '</p><img src="/photo.jpg">', 1))
    expect(shopper.popup(page).locator('[data-state="report"]')).to_be_visible()
    asked = [url for url in shop.requests if not url.endswith("favicon.ico")]
    assert asked == [DEMO_URL, "https://www.amazon.com/photo.jpg"]
