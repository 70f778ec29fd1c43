import re

import pytest
from playwright.sync_api import expect

from tests.browser.shopper import (
    BADGES,
    DEMO,
    DEMO_URL,
    FLAGGED,
    ONE_CHATBOT_USER,
    axe_violations,
    with_a_fake,
)


@pytest.fixture
def page(shopper):
    page = shopper.visit(DEMO_URL, DEMO)
    expect(page.locator(BADGES)).to_have_count(12)
    return page


def assert_accessible(popup):
    for scheme in ("light", "dark"):
        popup.emulate_media(color_scheme=scheme)
        assert axe_violations(popup) == []


def test_report(shopper, page):
    flagged = page.locator(FLAGGED).count()
    judged = 12 - page.locator('[data-unshill-verdict="not_judged"]').count()
    popup = shopper.popup(page)
    expect(popup.get_by_role("heading").nth(1)).to_have_text("Signs of fakes")
    for text in (
        f"{flagged} of {judged} judged reviews",
        "Based on 12 of 1,872 ratings",
        "See more reviews",
        "3 of these reviews look like one campaign",
        "Boosted",
    ):
        expect(popup.locator("main")).to_contain_text(text)
    expect(popup.get_by_role("img", name=re.compile("Review grade [B-F]"))).to_be_visible()
    expect(popup.locator("figcaption")).to_have_text(re.compile(r"\d+% to \d+%"))
    expect(popup.locator(".bar span")).to_have_count(judged)

    share = f"{flagged / judged:.0%} of {judged}"
    expect(popup.locator(".shares dd")).to_have_text([share, re.compile(r"[23]\d% of 1\d"), "0% of 12"])
    averages = popup.locator(".averages dd").all_inner_texts()
    site, seen, adjusted = (float(text.rstrip("★")) for text in averages)
    assert (site, seen) == (4.4, 3.9)
    assert adjusted < seen
    shopper.wait_for(lambda: shopper.toolbar(page) == str(flagged))
    assert_accessible(popup)


def test_trouble_with_the_history_is_told_above_the_report(shopper, backend):
    set_aside = backend.home / "damaged-20260101-120000-1-unshill.sqlite3"
    set_aside.touch()
    try:
        popup = shopper.popup(shopper.visit(DEMO_URL, DEMO))
        expect(popup.get_by_role("alert")).to_contain_text("The database was damaged")
        expect(popup.locator('[data-state="report"]')).to_be_visible()
        assert_accessible(popup)
    finally:
        set_aside.unlink()


def test_too_few_reviews_give_no_grade_and_no_adjusted_average(shopper):
    popup = shopper.popup(shopper.visit_fixture("yelp-2022.html"))
    expect(popup.get_by_role("heading", name="Too few reviews to grade")).to_be_visible()
    expect(popup.get_by_role("img", name="No grade yet")).to_have_css("border-style", "dashed")
    expect(popup.locator("dd").last).to_have_text("Too few reviews")
    assert_accessible(popup)


def test_the_list_jumps_to_a_flagged_review(shopper, page):
    last = page.locator(FLAGGED).last
    expect(last).not_to_be_in_viewport()
    shopper.popup(page).locator(".flagged button").last.click()
    expect(last).to_be_in_viewport()
    expect(last.get_by_role("group")).to_be_in_viewport(ratio=1)


def test_flagged_reviews_on_other_pages_are_mentioned(shopper):
    expect(shopper.visit(*with_a_fake("yelp-2025.html")).locator(FLAGGED).first).to_be_visible()
    popup = shopper.popup(shopper.visit_fixture("yelp-2025-paged.html"))
    expect(popup.locator("main")).to_contain_text("on other pages you have seen")


def test_review_text_stays_text(shopper):
    html = DEMO.replace("I recently", "&lt;b&gt;I recently").replace(", Steel Burr", "&lt;img src=x&gt;")
    popup = shopper.popup(shopper.visit(DEMO_URL, html))
    expect(popup.locator(".listing")).to_contain_text("<img src=x>")
    expect(popup.locator(".excerpt").first).to_contain_text("<b>I recently")


def test_dim_and_hide(shopper, page):
    flagged, other = page.locator("#RDEMO0002 > p"), page.locator("#RDEMO0003 > p")
    popup = shopper.popup(page)
    popup.get_by_role("radio", name="Dim").check()
    expect(flagged).to_have_css("opacity", "0.35")
    expect(other).to_have_css("opacity", "1")

    popup.get_by_role("radio", name="Hide").check()
    expect(flagged).to_be_hidden()
    page.reload()
    expect(page.locator("#RDEMO0002 .chip")).to_contain_text("review hidden")
    expect(other).to_be_visible()
    page.locator("#RDEMO0002 .chip").click()
    page.get_by_role("button", name="Show this review").click()
    expect(flagged).to_be_visible()
    expect(page.locator("#RDEMO0004 > p")).to_be_hidden()

    popup.get_by_role("radio", name="Show").check()
    expect(page.locator("#RDEMO0004 > p")).to_be_visible()


def test_hide_takes_in_ai_written_reviews_only_when_asked(shopper):
    page = shopper.visit(DEMO_URL, ONE_CHATBOT_USER)
    popup = shopper.popup(page)
    popup.get_by_role("radio", name="Hide").check()
    page.reload()
    expect(page.locator("#RDEMO0002 .ai-label")).to_be_visible()
    expect(page.locator("#RDEMO0002 > p")).to_be_visible()
    popup.get_by_role("switch", name="AI-written reviews too").check()
    expect(page.locator("#RDEMO0002 > p")).to_be_hidden()
    expect(page.locator("#RDEMO0003 > p")).to_be_visible()


def test_reviews_for_a_free_product_are_no_clean_bill(shopper):
    vine = '<span class="a-color-success a-text-bold">Amazon Vine Customer Review of Free Product</span>'
    html = ONE_CHATBOT_USER.replace('<div data-hook="avp-badge">Verified Purchase</div>', vine, 9)
    popup = shopper.popup(shopper.visit(DEMO_URL, html))
    expect(popup.locator('[data-share="free"] dd')).to_have_text("90% of 10")
    expect(popup.locator(".finding")).to_contain_text("free product")
    expect(popup.get_by_role("heading").nth(1)).to_have_text("No grade yet")


def test_an_average_is_rounded_once(shopper):
    stars = iter([5] * 6 + [4] * 5 + [""])  # 4.545
    html = re.sub(r'(?<=review-star-rating" class="a-star-)\d', lambda _: str(next(stars)), DEMO)
    expect(shopper.popup(shopper.visit(DEMO_URL, html)).locator(".averages dd").nth(1)).to_have_text("4.5★")


def test_off_per_site(shopper, page):
    popup = shopper.popup(page)
    switch = popup.get_by_role("switch", name="Check reviews on amazon.com")
    switch.uncheck()
    expect(page.locator(BADGES)).to_have_count(0)
    shopper.wait_for(lambda: shopper.toolbar(page) == "")
    with shopper.recording("pages") as sent:
        page.reload()
        expect(shopper.visit_fixture("amazon-li.html").locator(BADGES).first).to_be_visible()
        expect(popup.get_by_role("heading", name="Off on amazon.com")).to_be_visible()
    assert [body["url"].split("/")[2] for body in sent] == ["www.amazon.co.uk"]
    switch.check()
    expect(page.locator(BADGES)).to_have_count(12)


def test_the_dashboard_opens_logged_in(shopper, backend, page):
    popup = shopper.popup(page)
    with (
        shopper.context.expect_page() as opened,
        shopper.context.expect_event("response", lambda reply: reply.url.endswith("/login")) as login,
    ):
        popup.get_by_role("button", name="Open dashboard").click()
    assert login.value.ok
    assert opened.value.url.startswith(backend.origin)


@pytest.mark.parametrize(
    ("name", "title", "advice"),
    [
        ("amazon-no-reviews.html", "No reviews on this page", "Scroll down"),
        ("amazon-unreadable.html", "These reviews could not be read", "update Unshill"),
        ("amazon-sign-in.html", "Sign-in or captcha page", "solve a captcha"),
        ("amazon-search.html", "Search results", "Open one"),
        (None, "This page is not supported", "Open the page of a product"),
    ],
)
def test_pages_without_a_report_say_what_to_do(shopper, name, title, advice):
    page = shopper.visit_fixture(name) if name else shopper.visit("https://shop.test/", "Another site")
    popup = shopper.popup(page)
    expect(popup.get_by_role("heading", name=title)).to_be_visible()
    expect(popup.locator("main")).to_contain_text(advice)
    assert_accessible(popup)


def test_a_page_in_another_language_is_not_told_to_load_more(shopper):
    finnish = "Mylly toimii oikein hyvin ja jauhaa pavut tasaisesti, mutta kahva löystyi jo viikossa numero "
    html = re.sub(r'(?<=review-body">)[^<]*', lambda body: f"{finnish}{body.start()}.", ONE_CHATBOT_USER)
    html = re.sub(r'(?<=review-title">)[^<]*', "Hyvä mylly", html)
    popup = shopper.popup(shopper.visit(DEMO_URL, html))
    expect(popup.locator("main")).to_contain_text("10 of the 10 reviews here are in another language")
    expect(popup.locator("main")).not_to_contain_text("keep going")


def test_a_hidden_reviews_badge_keeps_a_line_of_its_own(shopper):
    shopper.console.evaluate("chrome.storage.local.set({shade: 'hide'})")
    page = shopper.visit(*with_a_fake("yelp-2025.html"))
    hidden = page.locator(FLAGGED).first
    expect(hidden).to_contain_text("review hidden")
    badge, block = hidden.bounding_box(), page.locator("#reviews li", has=hidden).first.bounding_box()
    assert block["y"] <= badge["y"] < badge["y"] + badge["height"] <= block["y"] + block["height"]


def test_rules_stored_by_an_older_backend_still_give_badges_and_a_report(shopper):
    sites = shopper.storage()["sites"]
    keys = "host listing_path search_path search_result wall_path wall block review_hint badge_after drop"
    old = {key: sites["amazon"][key] for key in [*keys.split(), "keep_attributes", "facts", "state"]}
    with shopper.context.route("**/api/v1/sites", lambda route: route.fulfill(json={"amazon": old})):
        shopper.console.evaluate("sites => chrome.storage.local.set({sites})", {"amazon": old})
        popup = shopper.popup(shopper.visit(DEMO_URL, DEMO))
        expect(popup.locator(".basis")).to_contain_text("Load more reviews")
        popup.close()
    shopper.console.evaluate("sites => chrome.storage.local.set({sites})", sites)


def test_translations_are_not_blamed_on_the_layout(shopper):
    see_original = '</p><a data-hook="seeOriginalReviewLink">See original</a>'
    page = shopper.visit(DEMO_URL, ONE_CHATBOT_USER.replace("</p>", see_original))
    expect(page.locator("#RDEMO0002 .chip")).to_contain_text("Not judged translated")
    expect(shopper.popup(page).get_by_role("heading", name="These reviews are translations")).to_be_visible()
    assert shopper.toolbar(page) == ""
