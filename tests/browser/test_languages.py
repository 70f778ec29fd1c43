import os

import pytest
from playwright.sync_api import expect

from tests.browser.shopper import DEMO, DEMO_URL, launch


def test_badges_panels_and_the_popup_speak_the_browsers_language(tmp_path, shop, backend):
    """Portugal's Portuguese, which has no folder of its own."""
    with launch(tmp_path, shop, env=os.environ | {"LANGUAGE": "pt_PT"}) as shopper:
        if shopper.console.evaluate("chrome.i18n.getUILanguage()") != "pt-PT":
            pytest.skip("This Chromium stays in English: on Debian, install chromium-l10n")
        shopper.pair(backend)
        page = shopper.visit(DEMO_URL, DEMO)
        chip = page.locator("#RDEMO0004 .chip")
        expect(chip).to_contain_text("risco")
        chip.click()
        panel = page.locator("#RDEMO0004 #panel")
        expect(panel).to_contain_text("Pesa contra esta avaliação")
        expect(panel).to_contain_text("Não é uma compra verificada.")

        popup = shopper.popup(page)
        expect(popup.locator(".headline")).to_contain_text("Indícios de avaliações falsas")
        expect(popup.locator(".finding")).to_contain_text("destas avaliações")
        expect(popup.locator("html")).to_have_attribute("lang", "pt")
        assert popup.evaluate("document.documentElement.scrollWidth <= innerWidth")
