"""The extension in Chromium, and the admin page's calls."""

import html
from pathlib import Path
from statistics import median

from benchmarks.timing import PAGE, Results, ms, pages, seconds
from tests.browser.backend import Backend
from tests.browser.servers import Shop
from tests.browser.shopper import launch

_ADD_BLOCKS_AND_WAIT = """([blocks, count]) => new Promise((done) => {
    const started = performance.now();
    new MutationObserver(() => {
        const badges = document.querySelectorAll("[data-unshill-verdict]");
        if (badges.length === count) done(performance.now() - started);
    }).observe(document.body, {childList: true, subtree: true, attributes: true});
    document.querySelector("ul").innerHTML = blocks;
})"""


def _blocks(texts: list[str], listing: int) -> list[str]:
    return [
        f'<li data-hook="review" id="R{listing}X{index}"><span data-hook="review-date">May 3, 2026</span>'
        f'<p data-hook="review-body">{html.escape(text)}</p></li>'
        for index, text in enumerate(texts)
    ]


def _url(listing: int) -> str:
    return f"https://www.amazon.com/dp/B{listing:09}"


def badges(texts: list[str], folder: Path) -> Results:
    with Shop() as shop, Backend(folder / "home") as backend, launch(folder / "profile", shop) as shopper:
        shopper.pair(backend)

        def visit(listing: int, page_texts: list[str]) -> float:
            with shopper.visit(_url(listing), "<!doctype html><ul></ul>") as page:
                page.wait_for_timeout(300)
                blocks = "".join(_blocks(page_texts, listing))
                return float(page.evaluate(_ADD_BLOCKS_AND_WAIT, [blocks, len(page_texts)])) / 1000

        for state in ("uncached", "cached"):
            taken = median(visit(*each) for each in enumerate(pages(texts, 15)))
            yield f"Browser, {PAGE} {state} reviews until their badges show", ms(taken), ""
        yield "Browser, 100 uncached reviews until their badges show", ms(visit(99, texts[-100:])), ""

        for listing, page_texts in enumerate(pages(texts, len(texts) // PAGE), 100):
            backend.call(
                "POST", "/api/v1/pages", {"url": _url(listing), "blocks": _blocks(page_texts, listing)}
            )
        for view in ("overview", "listings"):
            taken = seconds(lambda path: backend.call("GET", path), [f"/api/v1/admin/{view}"] * 9)
            yield f"Admin page's {view}, about {round(len(texts), -3):,} reviews stored", ms(taken), ""
