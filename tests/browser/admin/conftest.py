import pytest

from tests.backend.server.helpers import PLANTED, TOASTER, block, page, plain_blocks


@pytest.fixture
def history(backend):
    """A kettle with a flagged review among eight, and a toaster with too few to grade."""
    backend.call("POST", "/api/v1/pages", page([*plain_blocks(), block("RPITCH", PLANTED)]))
    backend.call("POST", "/api/v1/pages", page([block("RSHORT", "Fine")], TOASTER, name="Chrome toaster"))


@pytest.fixture
def admin(browser, backend):
    """Opens a view, logged in. Fails the test on a script error, a blocked resource or an outside request."""
    tab, faults = browser.context.new_page(), []
    tab.on("pageerror", faults.append)
    tab.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
    tab.on("request", lambda request: backend.origin in request.url or faults.append(request.url))
    tab.goto(backend.login_link())
    tab.locator("h1").wait_for()

    def open_view(path):
        tab.goto("about:blank")
        tab.goto(f"{backend.origin}/#/{path}")
        tab.locator("h1").wait_for()
        return tab

    yield open_view
    browser.close_tabs()
    backend.call("PATCH", "/api/v1/admin/settings", {"sensitivity": "standard", "history_days": 90})
    assert faults == []
