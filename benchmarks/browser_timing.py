"""Stopwatches inside the browser. Each stops when the frame that shows the result has been drawn."""

from typing import Self

import lxml.html

from benchmarks.browser_trace import Event, main_thread
from tests.browser.shopper import INERT, Shopper

# The first of `parts` to reach the page starts the watch; a mark on every one of them stops it.
_WATCH = """([parts, marks]) => window.taken = new Promise((done) => {
    let started, wanted;
    const check = () => {
        if (!started && document.querySelector(parts)) started = performance.now();
        const shown = document.querySelectorAll(marks).length;
        if (!shown || shown < (wanted ??= document.querySelectorAll(parts).length)) return;
        observer.disconnect();
        const stop = () => done((performance.now() - started) / 1000);
        requestAnimationFrame(() => scheduler.postTask(stop, {priority: "user-blocking"}));
    };
    const observer = new MutationObserver(check);
    observer.observe(document, {childList: true, subtree: true});
    setTimeout(done, 30000, null);
})"""

_OPEN_POPUP = """async () => {
    const popup = () => chrome.extension.getViews({type: "popup"})[0];
    const pause = (ms) => new Promise((done) => setTimeout(done, ms));
    const started = performance.now();
    chrome.action.openPopup();
    while (!popup()) await pause(2);
    while (!popup().document.querySelector('[data-state="report"]')) await pause(2);
    await new Promise((done) => popup().requestAnimationFrame(done));
    const taken = (performance.now() - started) / 1000;
    await pause(200);
    popup().close();
    await pause(300);
    return taken;
}"""


def _holding_back(html: str, parts: str) -> str:
    page = lxml.html.document_fromstring(html)
    for part in page.cssselect(parts):
        holder = page.makeelement("template", {"data-held": ""})
        part.addprevious(holder)
        holder.append(part)
    return lxml.html.tostring(page, encoding="unicode", doctype="<!doctype html>")


class Tab:
    """A new tab, given a moment so that its own start is not counted. Times are in seconds."""

    def __init__(self, shopper: Shopper) -> None:
        self._shopper, self._page = shopper, shopper.context.new_page()
        self._page.wait_for_timeout(150)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._page.close()

    def time_arrival(self, url: str, html: str, parts: str, marks: str) -> float:
        """From when the parts join a page that has loaded without them, until the marks show."""
        self._open(url, _holding_back(html, parts))
        self._page.wait_for_timeout(400)
        self._page.evaluate(f"watched => void ({_WATCH})(watched)", [parts, marks])
        self._page.evaluate("document.querySelectorAll('[data-held]').forEach(t => t.replaceWith(t.content))")
        return self._taken()

    def trace(self, url: str, html: str) -> list[Event]:
        def load() -> None:
            self._open(url, html)
            self._page.wait_for_timeout(700)

        return main_thread(self._page, load)

    def _open(self, url: str, html: str) -> None:
        self._shopper.shop.serve(url, html, INERT)
        self._page.goto(url)

    def _taken(self) -> float:
        taken = self._page.evaluate("window.taken")
        assert taken, f"nothing showed on {self._page.url}"
        return float(taken)


def time_popup(shopper: Shopper) -> float:
    """Seconds until the report shows."""
    return float(shopper.console.evaluate(_OPEN_POPUP))
