"""Trouble with the backend gets its own message, and ends without the user reloading anything."""

import pytest
from playwright.sync_api import expect

from tests.browser.shopper import BADGES, DEMO, DEMO_URL


def altered(**changes):
    """A route that passes on the real backend's answer with some fields changed."""
    return lambda route: route.fulfill(json=route.fetch().json() | changes)


def test_backend_not_running_then_started(shopper, backend):
    backend.stop()
    try:
        page = shopper.visit(DEMO_URL, DEMO)
        popup = shopper.popup(page)
        expect(popup.get_by_role("heading", name="The backend is not running")).to_be_visible()
        expect(popup.locator("code")).to_have_text("unshill serve")
        shopper.wait_for(lambda: shopper.toolbar(page) == "!")
    finally:
        backend.start()
    expect(page.locator(BADGES)).to_have_count(12)
    expect(popup.locator('[data-state="report"]')).to_be_visible()
    shopper.wait_for(lambda: shopper.toolbar(page).isdecimal())


def test_versions_differ(shopper):
    with shopper.context.route("**/api/v1/health*", altered(api=2)), shopper.recording("pages") as sent:
        page = shopper.visit(DEMO_URL, DEMO)
        expect(shopper.popup(page).get_by_role("heading", name="Versions differ")).to_be_visible()
        assert sent == []
    expect(page.locator(BADGES)).to_have_count(12)


@pytest.mark.parametrize(
    ("status", "title"), [(413, "The backend refused this"), (503, "Something went wrong")]
)
def test_an_error_is_shown_with_its_reason(shopper, status, title):
    error = {"error": {"code": "any", "message": "The reason given."}}
    with shopper.context.route("**/api/v1/pages", lambda route: route.fulfill(status=status, json=error)):
        popup = shopper.popup(shopper.visit(DEMO_URL, DEMO))
        expect(popup.get_by_role("heading", name=title)).to_be_visible()
        expect(popup.locator("main")).to_contain_text("The reason given.")


def test_reviews_are_judged_again_once_the_transformer_has_loaded(shopper):
    with shopper.context.route("**/api/v1/pages", altered(loading=True)):
        popup = shopper.popup(shopper.visit(DEMO_URL, DEMO))
        expect(popup.locator(".basis")).to_contain_text("model is loading")
    expect(popup.locator(".basis")).not_to_contain_text("model is loading")


def test_a_stopped_service_worker_loses_nothing(shopper):
    page = shopper.visit(DEMO_URL, DEMO)
    expect(page.locator(BADGES)).to_have_count(12)
    session = shopper.context.new_cdp_session(shopper.console)
    session.send("ServiceWorker.enable")
    session.send("ServiceWorker.stopAllWorkers")
    page.locator("#RDEMO0002 .chip").click()
    page.get_by_role("button", name="Wrong").click()
    expect(page.locator("#RDEMO0002 .chip")).to_contain_text("Marked not fake by you")
