import pytest
from playwright.sync_api import expect

from tests.browser.shopper import BADGES, DEMO, DEMO_URL, launch

POPUP_TEXT = "chrome.extension.getViews({type: 'popup'})[0]?.document.body?.innerText ?? ''"
ALLOW_IN_PRIVATE = """async extensionId => {
    await chrome.developerPrivate.updateProfileConfiguration({inDeveloperMode: true});
    await chrome.developerPrivate.updateExtensionConfiguration({extensionId, incognitoAccess: true});
}"""


@pytest.fixture
def browser(tmp_path, shop):
    with launch(tmp_path, shop) as launched:
        yield launched


def test_a_private_window_gets_badges_and_leaves_nothing(shopper, backend, shop):
    shopper.console.goto("chrome://extensions")
    with shopper.context.expect_event("serviceworker"):
        shopper.console.evaluate(ALLOW_IN_PRIVATE, shopper.extension_id)
    shopper.console.goto(shopper.extension_url + "manifest.json")
    database, storage = backend.stored(), shopper.storage()

    shop.serve(DEMO_URL, DEMO)
    with shopper.context.expect_page() as opened:
        window = shopper.console.evaluate("url => chrome.windows.create({url, incognito: true})", DEMO_URL)
    page = opened.value
    expect(page.locator(BADGES)).to_have_count(12)
    page.locator("#RDEMO0002 .chip").click()
    expect(page.get_by_role("group")).to_contain_text("It is one of 3")
    assert page.locator(".corrections").count() == 0
    shopper.console.evaluate("windowId => chrome.action.openPopup({windowId})", window["id"])
    shopper.wait_for(lambda: "nothing is stored" in shopper.console.evaluate(POPUP_TEXT))
    assert "Check reviews on" not in shopper.console.evaluate(POPUP_TEXT)
    assert (backend.stored(), shopper.storage()) == (database, storage)

    expect(shopper.visit(DEMO_URL, DEMO).locator(BADGES)).to_have_count(12)
    assert "RDEMO0002" in backend.stored()
