"""Sites that take the user's leave: when the extension runs there, and what it sends."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser import small_shop
from tests.browser.shopper import BADGES, DEMO, DEMO_URL, FLAGGED, NAMED_HOSTS, axe_violations
from tests.browser.small_shop import HOST, REVIEWS, URL
from tests.scraper import shops

IN_CONTENT_SCRIPT = """async ([url, message]) => {
    const [tab] = await chrome.tabs.query({url});
    const func = message => chrome.runtime.sendMessage(message);
    return (await chrome.scripting.executeScript({target: {tabId: tab.id}, func, args: [message]}))[0].result;
}"""
STOP_THE_CLOCK = """async url => {
    const [tab] = await chrome.tabs.query({url});
    const func = () => void (performance.now = () => 1);
    await chrome.scripting.executeScript({target: {tabId: tab.id}, func});
}"""


@pytest.fixture
def shopper(shopper):
    yield shopper
    shopper.forbid_all()


def test_nothing_runs_until_the_page_is_checked_and_then_only_there(shopper):
    with shopper.recording("rules") as sent:
        page = shopper.visit(URL, small_shop.page())
        assert shopper.report(page) == {}
        popup = shopper.click_icon(page)
        check = popup.get_by_role("button", name="Check this page")
        expect(check).to_be_visible()
        assert (sent, axe_violations(popup)) == ([], [])
        check.click()
        expect(page.locator(BADGES)).to_have_count(12)
        expect(popup.locator(".finding")).to_be_visible()

        page.evaluate("history.pushState(null, '', '/my-orders')")
        expect(page.locator(BADGES)).to_have_count(0)
        expect(check).to_be_visible()
    assert [body["url"] for body in sent] == [URL]


def test_always_on_this_site_until_it_is_switched_off(shopper):
    shopper.agree_to([HOST])
    first = shopper.visit(URL, small_shop.page())
    switch = shopper.click_icon(first).get_by_role("switch", name="Always on this site")
    switch.check()
    expect(first.locator(BADGES)).to_have_count(12)
    second = shopper.visit(URL + "-2", small_shop.page())
    expect(second.locator(BADGES)).to_have_count(12)

    switch.uncheck()
    expect(second.locator(BADGES)).to_have_count(0)
    shopper.wait_for(lambda: not shopper.console.evaluate("chrome.scripting.getRegisteredContentScripts()"))
    second.reload()
    assert shopper.report(second) == {}


def test_set_up_offers_the_named_sites_in_one_click(shopper, backend):
    shopper.agree_to(NAMED_HOSTS)
    admin = shopper.open_admin(backend, "setup")
    with shopper.context.expect_page() as opened:
        admin.get_by_role("button", name="Turn on for these sites").click()
    sites = opened.value
    expect(sites.get_by_role("switch", name="Trustpilot")).not_to_be_checked()
    assert axe_violations(sites) == []
    sites.get_by_role("button", name="Turn on for all").click()
    expect(sites.get_by_role("switch", checked=True)).to_have_count(8)
    expect(admin.get_by_text("On for all of them")).to_be_visible()
    # Leave for Google Maps is leave for its whole host.
    assert shopper.report(shopper.visit("https://www.google.com/search", small_shop.page())) == {}


def test_a_late_widget_in_a_shadow_root_gets_badges_highlights_and_shade(shopper):
    shopper.allow([HOST])
    page = shopper.visit(URL, small_shop.page('<div id="widget"></div>'))
    shopper.wait_for(lambda: shopper.report(page).get("status") == "noReviews")
    page.locator("#widget").evaluate(
        "(host, html) => host.attachShadow({mode: 'open'}).innerHTML = html", REVIEWS
    )
    expect(page.locator(BADGES)).to_have_count(12)

    page.locator("#RDEMO0004 .chip").click()
    assert "[product name]" in "".join(page.evaluate("[...CSS.highlights.get('unshill')].map(String)"))
    page.get_by_role("button", name="Right").click()
    expect(page.locator("#RDEMO0004 .chip")).to_contain_text("Marked fake by you")
    shopper.console.evaluate("chrome.storage.local.set({shade: 'hide'})")
    expect(page.locator("#RDEMO0004 .review-text")).to_be_hidden()
    page.locator("#RDEMO0012").evaluate("card => card.remove()")
    shopper.wait_for(lambda: len(shopper.report(page)["answer"]["reviews"]) == 11)


def test_a_list_that_loads_after_a_few_featured_reviews_takes_over(shopper):
    shopper.allow([HOST])
    featured = REVIEWS[: REVIEWS.index('<div class="review" id="RDEMO0004"')].replace("RDEMO", "TOP")
    page = shopper.visit(URL, small_shop.page(featured.replace('class="review"', 'class="quote"') + "</div>"))
    expect(page.locator(BADGES)).to_have_count(3)
    page.locator("main").evaluate("(main, html) => main.insertAdjacentHTML('beforeend', html)", REVIEWS)
    expect(page.locator(f".review {BADGES}")).to_have_count(12)
    assert shopper.wait_for(lambda: shopper.report(page).get("answer"))["summary"]["seen"] == 12


def test_stars_that_arrive_need_not_wait_for_the_general_readers_next_turn(shopper):
    shopper.allow([HOST])
    page = shopper.visit(URL, small_shop.page("<p>The grinder that is still loading its widget.</p>"))
    shopper.wait_for(lambda: shopper.report(page).get("status") == "noReviews")
    # With its clock stopped, no wait of the content script's would ever end.
    shopper.console.evaluate(STOP_THE_CLOCK, URL)
    page.locator("main").evaluate("(main, html) => main.insertAdjacentHTML('beforeend', html)", REVIEWS)
    expect(page.locator(BADGES)).to_have_count(12)


def test_a_badge_sits_between_the_stars_and_the_date(shopper):
    shopper.allow([HOST])
    page = shopper.visit(URL, small_shop.page())
    expect(page.locator(FLAGGED).first).to_be_visible()

    def is_between():
        stars, badge, date = (
            page.locator(f"#RDEMO0002 {part}").bounding_box() for part in (".stars", BADGES, ".date")
        )
        return stars["x"] < badge["x"] < date["x"] - badge["width"] and abs(badge["y"] - date["y"]) < 5

    assert shopper.wait_for(is_between)


def test_no_badge_is_cut_off_by_stars_or_by_a_label_for_screen_readers(shopper):
    shopper.allow([HOST])
    style = "<style>.stars { overflow: hidden; position: relative; width: 5em }"
    style += ":nth-child(odd) > * > .stars { position: absolute; width: 1px; height: 1px }</style>"
    spelt_out = re.sub(r' role="img" aria-label="(.*?)">★', r">\1", REVIEWS)
    page = shopper.visit(URL, small_shop.page(style + spelt_out))
    expect(page.locator(BADGES)).to_have_count(12)
    for number in (1, 2):
        page.locator(f"#RDEMO000{number} .chip").click(trial=True)


def test_forms_and_account_menus_never_leave_the_page(shopper):
    shopper.allow([HOST])
    card = '<div class="review"><span class="date">May 3, 2025</span><p class="review-text">SECRET</p></div>'
    private = f"""<nav>SECRET</nav> <script>"SECRET"</script> <div contenteditable>SECRET</div>
        <div class="account-menu"><div class="reviews">{card}</div></div>
        <form><input name="remove" value="SECRET"><div class="reviews">{card}</div></form>
        <div data-session-id="SECRET">
            <template shadowrootmode="open"><textarea>SECRET</textarea></template></div>"""
    reply_box = REVIEWS.replace("</p>", '</p><textarea>SECRET</textarea><input value="SECRET">')
    with shopper.recording("rules") as snapshots, shopper.recording("pages") as pages:
        page = shopper.visit(f"{URL}?session=SECRET&id=7#SECRET", small_shop.page(private + reply_box))
        expect(page.locator(BADGES)).to_have_count(12)
    assert [body["url"] for body in snapshots + pages] == [f"{URL}?id=7"] * 2
    assert "SECRET" not in json.dumps(snapshots + pages)


def test_a_page_without_reviews_is_not_stored(shopper, backend):
    shopper.allow([HOST])
    before = backend.stored()
    page = shopper.visit(
        "https://shop.test/about", small_shop.page("<p>We have sold grinders since May 2019.</p>")
    )
    shopper.wait_for(lambda: shopper.report(page).get("status") == "noReviews")
    assert backend.stored() == before


def test_reviews_only_in_the_pages_data_are_reported_but_not_under_the_next_address(shopper):
    shopper.allow([HOST])
    planted = ("Ann", "The best", "I love [product name], it is the best I have ever had.", 5, (2025, 1, 2))
    page = shopper.visit(URL, small_shop.page(shops.product([planted, *shops.REVIEWS[:2]])))
    popup = shopper.popup(page)
    expect(popup.locator(".basis")).to_contain_text("without a badge: 3")
    expect(popup.locator(".flagged button")).to_be_disabled()
    page.evaluate("history.pushState(null, '', '/products/kettle')")
    expect(popup.get_by_role("heading", name="No reviews on this page")).to_be_visible()


def test_one_sites_script_can_neither_read_nor_write_anothers_history(shopper, backend):
    shopper.allow([HOST])
    expect(shopper.visit(DEMO_URL, DEMO).locator(BADGES)).to_have_count(12)
    expect(shopper.visit(URL, small_shop.page()).locator(BADGES)).to_have_count(12)
    before = backend.stored()

    def ask(name, argument):
        return shopper.console.evaluate(IN_CONTENT_SCRIPT, [URL, {"name": name, "argument": argument}])

    claim = {"origin": "https://www.amazon.com"}
    correction = {"listing": "amazon.com:B0DEMO0001", "review": "RDEMO0003", "fake": True}
    assert ask("judge", claim | {"url": DEMO_URL, "blocks": []})["problem"]["code"] == "refused"
    assert ask("correct", claim | correction)["problem"]["code"] == "refused"
    assert [grade is not None for grade in ask("grades", [DEMO_URL, URL])["value"]] == [False, True]
    assert backend.stored() == before
