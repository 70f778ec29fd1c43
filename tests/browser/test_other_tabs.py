"""What the user does in one tab shows in the others."""

from playwright.sync_api import expect

from tests.browser.shopper import BADGES, DEMO, DEMO_URL

VARIANT_URL = "https://www.amazon.com/dp/B0DEMO0002"
# An automated tab never loses the focus, so it is told that it has it back.
COME_BACK = "dispatchEvent(new Event('focus'))"


def mark_not_fake(page):
    page.locator("#RDEMO0002 .chip").click()
    page.get_by_role("button", name="Wrong").click()
    expect(page.locator("#RDEMO0002 .chip")).to_contain_text("Marked not fake by you")


def test_a_correction_reaches_a_second_tab_on_the_listing(shopper):
    second, first = shopper.visit(DEMO_URL, DEMO), shopper.visit(DEMO_URL, DEMO)
    flagged = int(shopper.wait_for(lambda: shopper.toolbar(second)))
    mark_not_fake(first)
    expect(second.locator("#RDEMO0002 .chip")).to_contain_text("Marked not fake by you")
    shopper.wait_for(lambda: int(shopper.toolbar(second) or 0) < flagged)
    first.get_by_role("button", name="Undo").click()
    shopper.wait_for(lambda: shopper.toolbar(second) == str(flagged))


def test_a_correction_made_elsewhere_shows_on_coming_back(shopper, backend):
    page = shopper.visit(DEMO_URL, DEMO)
    answer = shopper.wait_for(lambda: shopper.report(page).get("answer"))
    correction = {"listing": answer["listing"]["id"], "review": answer["reviews"][2]["id"], "fake": True}
    backend.call("POST", "/api/v1/corrections", correction)
    page.evaluate(COME_BACK)
    expect(page.locator("#RDEMO0003 .chip")).to_contain_text("Marked fake by you")


def test_erasing_a_variant_keeps_the_correction_and_its_open_tab_does_not_bring_it_back(shopper, backend):
    page = shopper.visit(DEMO_URL, DEMO)
    mark_not_fake(page)
    variant = shopper.visit(VARIANT_URL, DEMO)
    expect(variant.locator("#RDEMO0002 .chip")).to_contain_text("Marked not fake by you")
    backend.call("DELETE", "/api/v1/admin/listing?id=amazon.com:B0DEMO0002")

    with shopper.context.expect_event("response", lambda reply: reply.url.endswith("/pages")):
        variant.evaluate(COME_BACK)
    expect(variant.locator(BADGES)).to_have_count(12)
    assert "B0DEMO0002" not in backend.stored()
    page.reload()
    expect(page.locator("#RDEMO0002 .chip")).to_contain_text("Marked not fake by you")
