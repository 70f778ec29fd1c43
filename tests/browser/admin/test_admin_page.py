import json
import re

import pytest
from playwright.sync_api import expect

from tests.backend.server.helpers import ASSISTANT, PLANTED, block, files_holding, page
from tests.browser.shopper import axe_violations
from unshill.local.find_backend import open_in_browser
from unshill.local.home import Home
from unshill.models.card import figures

KETTLE_VIEW = "listing?id=amazon.com:B0KETTLE01"
MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>'


def click(tab, name):
    tab.get_by_role("button", name=name, exact=True).last.click()


def downloaded(tab, name):
    with tab.expect_download() as download:
        click(tab, name)
    return download.value


def test_the_command_lines_login_works_once_and_leaves_no_trace(browser, backend, tmp_path, monkeypatch):
    link, tab = backend.login_link(), browser.context.new_page()
    monkeypatch.setattr("webbrowser_open.register", lambda: None)
    monkeypatch.setattr("webbrowser.open", lambda url: tab.goto(url, wait_until="commit"))
    open_in_browser(Home(tmp_path), link)
    expect(tab.get_by_role("heading", name=re.compile("Set up your browser|Overview"))).to_be_visible()
    assert (tab.url, browser.context.cookies(backend.origin)) == (f"{backend.origin}/", [])
    tab.evaluate("localStorage.clear()")
    tab.goto(link)
    expect(tab.get_by_role("heading", name="You are not logged in")).to_be_visible()
    expect(tab.locator("main code")).to_have_text(re.compile(r"UNSHILL_HOME.*unshill.* open$"))
    assert axe_violations(tab) == []
    tab.close()


def test_pairing_and_revoking(newcomer, backend, admin):
    tab = admin("setup")
    expect(tab.get_by_text("chrome://extensions")).to_be_visible()
    tab.get_by_text("Firefox", exact=True).click()
    expect(tab.get_by_text("about:debugging")).to_be_visible()
    click(tab, "Pair this browser")
    expect(tab.get_by_text("This browser is paired")).to_be_visible()
    client = backend.call("GET", "/api/v1/admin/browsers")["browsers"][-1]["client"]
    expect(admin("overview").get_by_text("This browser is paired")).to_be_visible()
    admin("settings").get_by_role("button", name=re.compile(f"Revoke .* {client[:6]}")).click()
    expect(tab.get_by_text("Revoked.")).to_be_visible()
    expect(admin("overview").get_by_role("button", name="Pair this browser")).to_be_enabled()


def test_setup_looks_again_for_the_extension_when_the_user_comes_back(newcomer, admin):
    tab = admin("check")
    tab.evaluate("addEventListener('message', (event) => event.stopImmediatePropagation())")
    tab.get_by_role("link", name="Set up").click()
    pair = tab.get_by_role("button", name="Pair this browser")
    expect(pair).to_be_disabled()
    tab.evaluate("for (const name of ['blur', 'focus']) dispatchEvent(new Event(name))")
    expect(pair).to_be_enabled()


def test_the_overview_counts_what_was_seen(history, admin):
    tab = admin("overview")
    expect(tab.locator(".tiles")).to_contain_text(re.compile(r"checked9on 2 listings.*1 of 8 judged.* ms"))
    expect(tab.locator(".plot rect")).to_have_count(1)


def test_listings_are_searched_sorted_and_paged(backend, admin):
    for n in range(27):
        url = f"https://www.amazon.com/dp/B0ITEM00{n:02}"
        backend.call("POST", "/api/v1/pages", page([block("RONE", "Fine")], url, name=f"Item {n:02}"))
    tab = admin("listings")
    links = tab.locator("tbody a")
    expect(links.first).to_have_text("Item 26")
    tab.get_by_role("button", name="Listing").press("Enter")
    expect(links.first).to_have_text("Item 00")
    expect(tab.get_by_role("button", name="Listing")).to_be_focused()
    click(tab, "Next")
    expect(links).to_have_text(["Item 25", "Item 26"])
    tab.get_by_label("Search listings").fill("item 13")
    expect(links).to_have_text(["Item 13"])
    links.press("Enter")
    expect(tab.get_by_role("heading", name="Item 13")).to_be_focused()
    tab.go_back()
    expect(links).to_have_text(["Item 13"])
    expect(admin("listings?page=9").get_by_text("Page 2 of 2")).to_be_visible()


def test_a_listing_is_explained_corrected_and_erased(history, backend, admin):
    tab = admin(KETTLE_VIEW)
    review = tab.get_by_role("article").first
    expect(review.locator(".review-text")).to_have_text(PLANTED)
    expect(review.locator("mark").first).to_be_visible()
    expect(review).to_contain_text("AI-written")
    expect(tab.locator(".plot path")).to_have_count(8)
    expect(tab.get_by_text("1 of 8 judged reviews flagged")).to_be_visible()
    review.get_by_role("button", name="Mark as not fake").press("Enter")
    expect(tab.get_by_text("0 of 8 judged reviews flagged")).to_be_visible()
    expect(review.get_by_role("button", name="Undo")).to_be_focused()
    click(tab, "Erase this listing")
    tab.keyboard.press("Escape")
    expect(tab.get_by_role("dialog")).to_have_count(0)
    assert files_holding(backend.home, PLANTED)
    click(tab, "Erase this listing")
    click(tab, "Erase")
    expect(tab.locator("tbody a")).to_have_text(["Chrome toaster"])
    assert files_holding(backend.home, PLANTED) == []


def test_markup_in_reviews_stays_text(backend, admin):
    backend.call("POST", "/api/v1/pages", page([block("RMARKUP", f"{ASSISTANT} {MARKUP}")], name=MARKUP))
    expect(admin("listings").locator("tbody a")).to_have_text(MARKUP)
    tab = admin(KETTLE_VIEW)
    expect(tab.locator(".review-text")).to_have_text(f"{ASSISTANT} {MARKUP}")
    expect(tab.locator("main img")).to_have_count(0)


def test_the_model_page_shows_the_shipped_figures(admin):
    tab = admin("model")
    rates = tab.get_by_role("group", name="Error rates").locator("tbody td:first-child")
    expect(rates).to_have_text([rate["name"] for rate in figures()["rates"]])
    on_the_axis = [point for point in figures()["roc"] if point[0] >= 1e-4]
    assert len(tab.locator("polyline").get_attribute("points").split()) == len(on_the_axis)
    expect(tab.locator(".prose h2")).to_have_text(["Model card: English", "Model card: other languages"])
    expect(tab.locator("main h2").first).to_have_text("What a flag means")
    expect(tab.get_by_role("cell", name="(in use)")).to_have_text("Standard (in use)")


def test_settings_are_saved_and_data_exported_and_erased(history, backend, admin):
    tab = admin("settings")
    tab.get_by_role("radio", name=re.compile(r"Standard Wrongly labels [\d.]+%")).press("ArrowDown")
    expect(tab.get_by_text("Saved.")).to_be_visible()
    tab.get_by_label("keep a listing").select_option("7")
    click(tab, "Apply")
    with tab.expect_response("**/settings"):
        click(tab, "Shorten")
    expect(admin("settings").get_by_role("radio", name="Keen")).to_be_checked()
    exported = json.loads(downloaded(tab, "Export everything (JSON)").path().read_bytes())
    assert (exported["settings"]["history_days"], len(exported["reviews"])) == (7, 9)
    click(tab, "Erase everything")
    assert axe_violations(tab) == []
    click(tab, "Erase")
    expect(tab.get_by_text("Erased.")).to_be_visible()
    assert files_holding(backend.home, "Chrome toaster") == []


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_every_view_is_accessible_and_fits(history, admin, scheme, width):
    for view in ("overview", "listings", KETTLE_VIEW, "corrections", "check", "model", "settings", "setup"):
        tab = admin(view)
        tab.emulate_media(color_scheme=scheme)
        tab.set_viewport_size({"width": width, "height": 900})
        tab.evaluate("document.querySelectorAll('details').forEach((details) => (details.open = true))")
        assert "cannot be shown" not in tab.title()
        assert axe_violations(tab) == [], view
        assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth"), view
