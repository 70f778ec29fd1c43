"""An extension from a store has no key file, so the user confirms the pairing."""

import shutil

from playwright.sync_api import expect

from tests.browser.shopper import BADGES, DEMO, DEMO_URL, EXTENSION, axe_violations, launch


def test_an_offer_does_nothing_until_it_is_accepted(tmp_path, shop, backend):
    build = shutil.copytree(EXTENSION, tmp_path / "build", ignore=shutil.ignore_patterns("install-key.json"))
    with launch(tmp_path / "profile", shop, build) as shopper:
        admin = shopper.open_admin(backend, "setup")
        popup = shopper.popup(admin)
        for answer in ("Decline", "Pair"):
            expect(popup.get_by_role("heading", name="Not paired yet")).to_be_visible()
            admin.get_by_role("button", name="Pair this browser").click()
            expect(popup.locator('[data-state="offer"]')).to_contain_text(f"port {backend.port}")
            expect(admin.locator("main")).to_contain_text(popup.locator("code").inner_text())
            assert "pairing" not in shopper.storage()
            assert axe_violations(popup) == []
            popup.get_by_role("button", name=answer).click()
        expect(shopper.visit(DEMO_URL, DEMO).locator(BADGES)).to_have_count(12)
