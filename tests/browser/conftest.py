import pytest

from tests.browser.backend import Backend
from tests.browser.servers import Shop
from tests.browser.shopper import launch


@pytest.fixture(scope="session")
def shop():
    with Shop() as server:
        yield server


@pytest.fixture(scope="session")
def shared_backend(tmp_path_factory):
    with Backend(tmp_path_factory.mktemp("home")) as running:
        yield running


@pytest.fixture
def backend(shared_backend):
    """A running backend with no history. A test that stops it starts it again."""
    shared_backend.erase_history()
    return shared_backend


@pytest.fixture(scope="session")
def browser(tmp_path_factory, shop):
    """Starting and pairing one takes seconds. A module that changes it for good launches its own."""
    with launch(tmp_path_factory.mktemp("profile"), shop) as launched:
        yield launched


@pytest.fixture
def newcomer(browser):
    """A user who has loaded the extension and not paired it."""
    browser.console.evaluate("chrome.storage.local.clear()")
    yield browser
    browser.close_tabs()


@pytest.fixture
def shopper(browser, backend):
    """A user with a paired extension and its default settings."""
    paired_with = (browser.storage().get("pairing") or {}).get("port")
    if paired_with != backend.port:
        browser.pair(backend)
    browser.console.evaluate("chrome.storage.local.remove(['shade', 'shadeAi', 'switchedOff'])")
    yield browser
    browser.close_tabs()
