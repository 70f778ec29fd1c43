"""The context menu's item for selected text."""

import lxml.html
from playwright.sync_api import expect

from tests.browser.shopper import DEMO, axe_violations
from unshill.core import limits

CHATBOTS = lxml.html.fromstring(DEMO).cssselect("#RDEMO0002 p")[0].text


def choose_menu_item(shopper, text):
    """No test can open the browser's own menu, so its event is raised. Updating fails for a missing item."""
    worker = shopper.context.service_workers[-1]
    worker.evaluate("chrome.contextMenus.update('check-selection', {})")
    with shopper.context.expect_page() as opened:
        worker.evaluate("selectionText => chrome.contextMenus.onClicked.dispatch({selectionText})", text)
    return opened.value


def test_selected_text_is_judged_and_kept_nowhere(shopper, backend):
    before = backend.stored(), shopper.storage()
    window = choose_menu_item(shopper, f"<b>{CHATBOTS}")
    expect(window.locator(".ai-label")).to_have_text("AI-written")
    expect(window.locator(".chip")).to_have_text("No signs found")
    expect(window.locator(".review-text")).to_have_text(f"<b>{CHATBOTS}")
    assert axe_violations(window) == []
    assert (backend.stored(), shopper.storage()) == before
    assert "grinder" not in window.url + str(shopper.console.evaluate("chrome.storage.session.get()"))
    window.reload()
    expect(window.get_by_role("heading", name="No text to check")).to_be_visible()


def test_too_much_text_is_refused_with_the_limit(shopper):
    window = choose_menu_item(shopper, "a" * (limits.TEXT_CHARACTERS + 1))
    expect(window.locator("main")).to_contain_text("Select one review at a time")
    assert str(limits.TEXT_CHARACTERS) in window.locator("main").inner_text().replace(",", "")
