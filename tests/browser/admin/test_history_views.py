import re
import sys

import pytest
from playwright.sync_api import expect

from tests.backend.server.helpers import ASSISTANT, PLAIN, SCRIPT, TOASTER, block, page, plain_blocks
from tests.browser.admin.test_admin_page import click, downloaded
from tests.browser.shopper import axe_violations

KETTLE_ID = "amazon.com:B0KETTLE01"


def correct(backend, review, fake):
    backend.call("POST", "/api/v1/corrections", {"listing": KETTLE_ID, "review": review, "fake": fake})


def test_a_listing_names_its_finding_and_shows_a_ring_by_itself(backend, admin):
    ring = [block(f"RCOPY{n}", SCRIPT, date=f"May {n + 1}, 2021") for n in range(4)]
    blocks = [*plain_blocks(), *ring, block("RPOLISHED", ASSISTANT, stars=4)]
    summary = backend.call("POST", "/api/v1/pages", page(blocks))["summary"]
    tab = admin(f"listing?id={KETTLE_ID}")
    expect(tab.locator(".named")).to_contain_text(f"{summary['finding']['text']}Boosted")
    expect(tab.locator(".averages").first).to_contain_text(re.compile(r"AI-written[\d.]+%1 of 12 read"))
    reviews = tab.get_by_role("article")
    expect(reviews.first.locator("[data-leaning=against]")).to_be_visible()
    click(tab, "Compare the 4 copies")
    expect(reviews.locator(".review-text")).to_have_text([SCRIPT] * 4)
    click(tab, "AI-written (1)")
    expect(reviews.locator(".ai-label")).to_have_count(1)
    expect(reviews.locator(".chip")).to_have_attribute("data-verdict", "no_signs")
    assert axe_violations(tab) == []
    assert summary["finding"]["text"] in downloaded(tab, "Evidence report").path().read_text(encoding="utf-8")


def test_set_up_offers_the_named_sites(shopper, admin):
    tab = admin("setup")
    expect(tab.get_by_text(re.compile("can also check .*Trustpilot"))).to_be_visible()
    with shopper.context.expect_page() as opened:
        click(tab, "Turn on for these sites")
    expect(opened.value.locator("body")).to_contain_text("Trustpilot")


def test_a_listings_page_follows_a_correction_made_elsewhere(history, backend, admin):
    tab = admin(f"listing?id={KETTLE_ID}")
    correct(backend, "RPITCH", False)
    tab.evaluate("dispatchEvent(new Event('focus'))")
    expect(tab.get_by_text("0 of 8 judged reviews flagged")).to_be_visible()


def test_erasing_a_variant_names_it_and_keeps_the_others_correction(history, backend, admin):
    correct(backend, "RPLAIN1", True)
    backend.call("POST", "/api/v1/pages", page(plain_blocks(), TOASTER, name="Red variant"))
    tab = admin("listings")
    tab.get_by_role("link", name="Red variant").click()
    click(tab, "Erase this listing")
    expect(tab.get_by_role("dialog")).to_contain_text("Red variant")
    tab.go_back()
    expect(tab.get_by_role("dialog")).to_have_count(0)
    tab.get_by_role("link", name="Red variant").click()
    click(tab, "Erase this listing")
    click(tab, "Erase")
    expect(tab.locator("tbody a")).to_have_text(["Steel kettle"])
    expect(admin("corrections").get_by_role("article")).to_contain_text(PLAIN[1])
    assert axe_violations(tab) == []
    click(tab, "Delete")
    expect(tab.get_by_text("None yet.")).to_be_visible()


def test_a_settings_tab_with_an_old_period_still_asks(backend, admin):
    tab = admin("settings")
    backend.call("PATCH", "/api/v1/admin/settings", {"history_days": None})
    click(tab, "Apply")
    expect(tab.get_by_role("dialog")).to_contain_text("90 days")
    click(tab, "Cancel")
    expect(tab.get_by_label("keep a listing")).to_have_value("")
    assert backend.call("GET", "/api/v1/admin/settings")["history_days"] is None


@pytest.fixture
def login_folder(backend, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    backend.stop()
    backend.start()
    return tmp_path / "autostart"


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere it would change the developer's own login")
def test_set_up_starts_it_at_login_with_one_click(login_folder, backend, admin):
    click(admin("setup"), "Start at login")
    expect(admin("setup").get_by_text("Unshill starts when you log in.")).to_be_visible()
    assert f'"{backend.port}"' in (login_folder / "unshill.desktop").read_text()
