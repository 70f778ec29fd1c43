"""What the user does on the extensions page takes effect in tabs that are already open, with no reload."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.shopper import ADD_REVIEW, BADGES, DEMO, DEMO_URL, EXTENSION, axe_violations, launch

ENABLE = "([id, enabled]) => chrome.management.setEnabled(id, enabled)"
# The call returns before the new version has loaded.
RELOAD = """async ([id, version]) => {
    await chrome.developerPrivate.reload(id);
    for (let tries = 0; tries < 600; tries++) {
        const now = await chrome.management.get(id).catch(() => null);
        if (now?.enabled && now.version === version) return;
        await new Promise((done) => setTimeout(done, 50));
    }
}"""
ACCESS = """([extensionId, hostAccess]) =>
    chrome.developerPrivate.updateExtensionConfiguration({extensionId, hostAccess})"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory, shared_backend):
    """A copy of the extension, to change. Made after the backend has left its key."""
    return shutil.copytree(EXTENSION, tmp_path_factory.mktemp("copy") / "extension")


@pytest.fixture(scope="module")
def browser(tmp_path_factory, shop, folder):
    with launch(tmp_path_factory.mktemp("profile"), shop, folder) as launched:
        yield launched


def manage(shopper, action, argument=None, running=True):
    """Acts on the extensions page. The console waits there, because stopping the extension would close it."""
    shopper.console.goto("chrome://extensions")
    shopper.console.evaluate("chrome.developerPrivate.updateProfileConfiguration({inDeveloperMode: true})")
    shopper.console.evaluate(action, [shopper.extension_id, argument])
    if running:
        shopper.console.goto(shopper.extension_url + "manifest.json")


def test_an_update_takes_over_without_doubling_anything(shopper, folder):
    shopper.console.evaluate("chrome.storage.local.set({shade: 'hide'})")
    page = shopper.visit(DEMO_URL, DEMO)
    expect(page.locator(BADGES)).to_have_count(12)
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    manifest = json.loads((folder / "manifest.json").read_bytes())
    (folder / "manifest.json").write_text(json.dumps(manifest | {"version": "99.0"}), encoding="utf-8")
    with (folder / "content" / "badge.js").open("a", encoding="utf-8") as script:
        script.write("document.title = 'New code';")

    manage(shopper, RELOAD, "99.0")
    expect(page).to_have_title("New code")
    shopper.wait_for(lambda: shopper.report(page).get("answer"))
    with shopper.recording("pages") as sent:
        page.evaluate(ADD_REVIEW)
        expect(page.locator("#RDEMO0099 .chip")).to_be_visible()
    assert (page.locator(BADGES).count(), len(sent)) == (13, 1)
    assert shopper.toolbar(page).isdecimal()

    expect(page.locator("#RDEMO0002 > p")).to_be_hidden()
    page.locator("#RDEMO0002 .chip").click()
    page.get_by_role("button", name="Wrong").click()
    expect(page.locator("#RDEMO0002 > p")).to_be_visible()
    assert errors == []


def test_switched_off_it_leaves_the_page_as_it_was_and_switched_on_it_joins_every_tab(shopper, backend):
    shopper.console.evaluate("chrome.storage.local.set({shade: 'hide'})")
    page = shopper.visit(DEMO_URL, DEMO)
    expect(page.locator("#RDEMO0002 > p")).to_be_hidden()

    manage(shopper, ENABLE, False, running=False)
    page.evaluate(ADD_REVIEW)
    expect(page.locator(f"{BADGES}, [data-unshill-shade]")).to_have_count(0)
    # Like tabs from before the first install, these have never had a script or a style of ours.
    fresh, admin = shopper.visit(DEMO_URL, DEMO), shopper.open_admin(backend, "setup")
    expect(admin.get_by_text("has not been found")).to_be_visible()

    manage(shopper, ENABLE, True)
    expect(admin.get_by_text("This browser is paired")).to_be_visible()
    expect(page.locator(BADGES)).to_have_count(13)
    expect(fresh.locator(BADGES)).to_have_count(12)
    expect(fresh.locator("#RDEMO0002 > p")).to_be_hidden()


def test_joining_a_tab_twice_changes_nothing(shopper):
    page = shopper.visit(DEMO_URL, DEMO)
    expect(page.locator(BADGES)).to_have_count(12)
    shopper.console.evaluate("import('/background/open-tabs.js').then(tabs => tabs.joinOpenTabs())")
    with shopper.recording("pages") as sent:
        page.evaluate(ADD_REVIEW)
        expect(page.locator(BADGES)).to_have_count(13)
    assert len(sent) == 1


def test_only_the_required_hosts_bring_a_warning(browser):
    warnings = "manifest => chrome.management.getPermissionWarningsByManifest(JSON.stringify(manifest))"
    manifest = json.loads((EXTENSION / "manifest.json").read_bytes())
    fewer = manifest | {"permissions": ["storage"], "host_permissions": ["http://127.0.0.1/*"]}
    del fewer["optional_host_permissions"]
    shown = browser.console.evaluate(warnings, manifest)
    assert len(shown) == 1
    assert shown == browser.console.evaluate(warnings, fewer)


def test_a_withdrawn_permission_is_named_and_can_be_given_back(shopper, backend):
    manage(shopper, ACCESS, "ON_CLICK")
    page = shopper.visit(DEMO_URL, DEMO)
    # The backend admits extensions through CORS, so a browser may still let the calls through.
    with shopper.context.route("**/api/v1/health*", lambda route: route.abort()):
        popup = shopper.popup(page)
        expect(popup.get_by_role("heading", name="Permission needed")).to_be_visible()
        assert axe_violations(popup) == []
        # No test can answer the browser's own prompt.
        popup.evaluate("() => { chrome.permissions.request = wanted => window.wanted = wanted }")
        popup.get_by_role("button", name="Allow").click()
        assert popup.evaluate("wanted") == {"origins": ["http://127.0.0.1/*"]}
    assert page.locator(BADGES).count() == 0

    manage(shopper, ACCESS, "ON_ALL_SITES")
    expect(page.locator(BADGES)).to_have_count(12)
    expect(popup.locator('[data-state="report"]')).to_be_visible()
