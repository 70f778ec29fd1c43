"""Makes the README's picture from the running product: python -m tests.browser.screenshot"""

import base64
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.backend import Backend
from tests.browser.servers import Shop
from tests.browser.shopper import DEMO, DEMO_URL, ROOT, launch

# A page's screenshot leaves out the browser's own windows, so the popup is laid where it opens.
LAY_POPUP = """source => {
    const popup = Object.assign(new Image(380), {src: source});
    popup.style = "position: fixed; top: 8px; right: 20px; border-radius: 12px; box-shadow: 0 6px 36px #0006";
    document.documentElement.style.overflow = "hidden";
    document.body.append(popup);
    return popup.decode();
}"""


def main():
    window = {"viewport": {"width": 1380, "height": 920}, "device_scale_factor": 1.5}
    with (
        tempfile.TemporaryDirectory() as folder,
        Shop() as shop,
        Backend(Path(folder, "home")) as backend,
        launch(Path(folder, "profile"), shop, **window) as shopper,
    ):
        shopper.pair(backend)
        page = shopper.visit(DEMO_URL, DEMO)
        popup = shopper.popup(page)
        expect(popup.locator('[data-state="report"]')).to_be_visible()
        picture = base64.b64encode(popup.locator("body").screenshot()).decode()
        page.evaluate(LAY_POPUP, f"data:image/png;base64,{picture}")
        page.locator("#RDEMO0004 .chip").click()
        page.screenshot(path=ROOT / "docs" / "images" / "screenshot.png")


if __name__ == "__main__":
    main()
