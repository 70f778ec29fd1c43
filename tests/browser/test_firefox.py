import os

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.shopper import BADGES, DEMO, DEMO_URL, EXTENSION, find_program
from tests.scraper.pages import INDEX, fixture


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
    }
    for name, value in preferences.items():
        options.set_preference(name, value)
    # With this variable Firefox aborts rather than connect to another machine.
    environment = os.environ | {"MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"}
    with webdriver.Firefox(
        options, webdriver.FirefoxService(find_program("geckodriver"), env=environment)
    ) as driver:
        driver.install_addon(str(EXTENSION), temporary=True)
        yield driver


def test_pairing_badges_reasons_and_navigation(firefox, backend, shop):
    def find(selector, by=By.CSS_SELECTOR, root=firefox, count=1):
        WebDriverWait(firefox, 60, 0.1).until(lambda _: len(root.find_elements(by, selector)) == count)
        return root.find_elements(by, selector)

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
