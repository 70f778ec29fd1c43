import os

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser import small_shop
from tests.browser.backend import eventually
from tests.browser.shopper import (
    BADGES,
    DEMO,
    DEMO_URL,
    EXTENSION,
    INERT,
    REAL_SITES,
    find_program,
    real_site,
)
from tests.scraper.pages import INDEX, fixture

CLICK_ICON = """const {extension} = WebExtensionPolicy.getByID("@unshill");
extension.apiManager.global.browserActionFor(extension).triggerAction(window);"""
# WebDriver does not reach into a popup, so this asks the popup's own frame.
IN_POPUP = """const [selector, click, done] = arguments;
const popup = document.querySelector(".webextension-popup-browser");
const actor = popup?.browsingContext?.currentWindowGlobal?.getActor("MarionetteCommands");
const script = `const found = document.querySelector(arguments[0]);
    if (arguments[1]) found?.click();
    return found?.textContent`;
actor ? actor.executeScript(script, [selector, click], {}).then(done, () => done()) : done();"""


@pytest.fixture
def firefox(shop):
    options = webdriver.FirefoxOptions()
    options.binary_location = find_program("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.accept_insecure_certs = True
    # Everything but 127.0.0.1 goes to the shop, which forwards nothing; there is no way round it, and no DNS.
    preferences = {
        "network.proxy.type": 1,
        "network.proxy.http": "127.0.0.1",
        "network.proxy.http_port": shop.port,
        "network.proxy.ssl": "127.0.0.1",
        "network.proxy.ssl_port": shop.port,
        "network.proxy.failover_direct": False,
        "network.proxy.allow_bypass": False,
        "network.dns.disabled": True,
        "network.trr.mode": 5,
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
        "extensions.webextOptionalPermissionPrompts": False,  # as if the user agreed
    }
    for name, value in preferences.items():
        options.set_preference(name, value)
    # With this variable Firefox aborts rather than connect to another machine.
    environment = os.environ | {"MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"}
    service = webdriver.FirefoxService(
        find_program("geckodriver"), env=environment, service_args=["--allow-system-access"]
    )
    with webdriver.Firefox(options, service) as driver:
        driver.install_addon(str(EXTENSION), temporary=True)
        yield driver


def test_pairing_badges_reasons_and_navigation(firefox, backend, shop):
    def find(selector, by=By.CSS_SELECTOR, root=firefox, count=1):
        WebDriverWait(firefox, 60, 0.1).until(lambda _: len(root.find_elements(by, selector)) == count)
        return root.find_elements(by, selector)

    def in_popup(selector, click=False):
        return eventually(lambda: firefox.execute_async_script(IN_POPUP, selector, click))

    firefox.get(backend.login_link())
    find("main h1")
    firefox.get(f"{backend.origin}/#/setup")
    firefox.refresh()  # so that the button found is not the previous view's
    find("//button[.='Pair this browser' and not(@disabled)]", By.XPATH)[0].click()
    find('[data-state="paired"]')

    policy = {"Content-Security-Policy": "default-src 'none'; style-src 'nonce-a'"}
    shop.serve(DEMO_URL, DEMO.replace("<style>", '<style nonce="a">'), policy)
    firefox.get(DEMO_URL)
    badge = find(BADGES, count=12)[1]
    assert badge.value_of_css_property("position") == "absolute"
    chip = find(".chip", root=badge.shadow_root)[0]
    chip.click()
    assert "It is one of 3" in find("#panel", root=badge.shadow_root)[0].text
    assert firefox.execute_script("return CSS.highlights.get('unshill').size") > 0
    find(".corrections button", root=badge.shadow_root, count=2)[1].click()
    find('#RDEMO0002 [data-unshill-verdict="no_signs"]')

    # An update, under the open tab.
    firefox.execute_script("document.querySelectorAll(arguments[0]).forEach(old => old.id = 'old')", BADGES)
    firefox.install_addon(str(EXTENSION), temporary=True)
    find(f"{BADGES}:not(#old)", count=12)
    find("#old", count=0)

    html, url = fixture("yelp-2025.html")
    shop.serve(url, html)
    firefox.get(url)
    find(BADGES, count=len(INDEX["yelp-2025.html"]["reviews"]))
    assert "fixture-review-06-aaaa" in backend.stored()  # an id that only the embedded state holds
    firefox.execute_script("history.pushState(null, '', '/')")
    find(BADGES, count=0)

    # The named sites, from Set up.
    firefox.get(f"{backend.origin}/#/setup")
    find('[data-state="paired"]')
    firefox.execute_script("postMessage({unshill: 'offerSites'}, location.origin)")
    WebDriverWait(firefox, 60, 0.1).until(lambda _: len(firefox.window_handles) == 2)
    first, sites = firefox.window_handles
    firefox.switch_to.window(sites)
    find("button.primary")[0].click()
    find("input:checked", count=8)
    firefox.switch_to.window(first)
    shop.serve("https://www.walmart.com/ip/1", small_shop.page())
    firefox.get("https://www.walmart.com/ip/1")
    find(BADGES, count=12)

    # Any other site, from the toolbar.
    shop.serve(small_shop.URL, small_shop.page())
    firefox.get(small_shop.URL)
    with firefox.context(firefox.CONTEXT_CHROME):
        firefox.execute_script(CLICK_ICON)
        assert in_popup("button.primary", click=True) == "Check this page"
        assert "one campaign" in in_popup(".finding")
    find(BADGES, count=12)

    for entry in REAL_SITES:
        if entry["file"] == "trustpilot/com-2026-1.html":
            url, html = real_site(entry)
            shop.serve(url, html, INERT)
            firefox.get(url)
            find(BADGES, count=entry["expected"]["count"])
