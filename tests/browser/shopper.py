"""Real Chromium with the real extension, and what a user does with it."""

import json
import os
import re
import shutil
from contextlib import contextmanager, nullcontext
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.backend import EXTENSION, eventually
from tests.scraper.pages import fixture
from unshill_scraper import SITES

ROOT = Path(__file__).parents[2]
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
BADGES = "[data-unshill-verdict]"
FLAGGED = '[data-unshill-verdict="suspicious"], [data-unshill-verdict="likely_fake"]'
DEMO_URL = "https://www.amazon.com/dp/B0DEMO0001"
DEMO = (Path(__file__).parent / "demo.html").read_text(encoding="utf-8")
# Without the rest of its campaign, the second review is an ordinary buyer's, written with a chatbot.
ONE_CHATBOT_USER = re.sub(r'(?s)<li id="RDEMO000[48]".*?</li>', "", DEMO)
BLOCKS = ", ".join(site["block"] for site in SITES.values() if not site["optional"])
REAL_FOLDER = ROOT.parent / "shared" / "pages"
REAL = json.loads((REAL_FOLDER / "index.json").read_bytes()) if REAL_FOLDER.exists() else []
SITES_FOLDER = ROOT.parent / "shared" / "sites"
REAL_SITES = json.loads((SITES_FOLDER / "index.json").read_bytes()) if SITES_FOLDER.exists() else []
NAMED_HOSTS = [
    re.sub(r"(//[^/]+).*", r"\1/*", match)
    for site in SITES.values()
    if site["optional"]
    for match in site["matches"]
]
# Runs none of a page's scripts, and spares the shop from refusing hundreds of images, one by one.
INERT = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'"}
ADD_REVIEW = """() => document.querySelector("#cm-cr-dp-review-list").insertAdjacentHTML("beforeend",
    '<li id="RDEMO0099" data-hook="review"><p data-hook="review-body">Came a day early.</p></li>')"""
CLOSE_POPUP = "chrome.extension.getViews({type: 'popup'}).map(popup => popup.close()).length"
ADD_HOSTS = """async ([id, hosts]) => {
    for (const host of hosts) await chrome.developerPrivate.addHostPermission(id, host);
}"""

expect.set_options(timeout=30_000)


def real_html(entry):
    return (REAL_FOLDER / entry["file"]).read_text(encoding="utf-8")


def real_site(entry):
    """The address, which is HTTPS today, and the HTML."""
    html = (SITES_FOLDER / entry["file"]).read_text(encoding="utf-8")
    return entry["url"].replace("http://", "https://"), html


def with_a_fake(name):
    """A Yelp fixture's address and HTML, with a template's leftover in its first review."""
    html, url = fixture(name)
    planted, count = re.subn(
        r'(<p class="comment__[^>]*>\s*<span[^>]*>)', r"\1I love [product name]. ", html, count=1
    )
    assert count
    return url, planted


def find_program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"{names[0]} is not on PATH")


def axe_violations(page, selector=":root"):
    if not AXE.exists():
        pytest.skip("axe-core is missing: run npm ci")
    page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate("selector => axe.run(selector, {preload: false})", selector)["violations"]
    return [(rule["id"], [node["html"] for node in rule["nodes"]]) for rule in found]


_drivers = []


@contextmanager
def _driver():
    """A thread can have only one at a time, however many browsers it has open."""
    with nullcontext(_drivers[0]) if _drivers else sync_playwright() as playwright:
        _drivers.append(playwright)
        try:
            yield playwright
        finally:
            _drivers.pop()


@contextmanager
def launch(profile, shop, extension=EXTENSION, **options):
    """Apart from 127.0.0.1, this browser can reach only `shop`."""
    arguments = [
        "--headless=new",
        f"--load-extension={extension}",
        f"--proxy-server=127.0.0.1:{shop.port}",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--ignore-certificate-errors",
        "--enable-unsafe-extension-debugging",  # lets a test click the toolbar icon
    ]
    with _driver() as playwright:
        context = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=find_program("chromium", "chromium-browser"),
            headless=False,
            chromium_sandbox=not (hasattr(os, "geteuid") and os.geteuid() == 0),
            args=arguments,
            ignore_default_args=["--disable-extensions"],
            **{"viewport": {"width": 1280, "height": 900}} | options,
        )
        with context:
            yield Shopper(context, shop)


class Shopper:
    def __init__(self, context, shop):
        self.context = context
        self.shop = shop
        worker = next(iter(context.service_workers), None) or context.wait_for_event("serviceworker")
        self.extension_url = worker.url.removesuffix("background/main.js")
        self.extension_id = self.extension_url.split("/")[2]
        # A page of the extension's, for calling its APIs. Unlike the service worker, it is never stopped.
        self.console = context.pages[0]
        self.console.goto(self.extension_url + "manifest.json")

    def open_admin(self, backend, view):
        page = self.context.new_page()
        page.goto(backend.login_link())
        expect(page.locator("main h1")).to_be_visible()
        page.goto(f"{backend.origin}/#/{view}")
        return page

    def pair(self, backend):
        """The user's one click."""
        with self.open_admin(backend, "setup") as page:
            page.get_by_role("button", name="Pair this browser").click()
            expect(page.get_by_text("This browser is paired")).to_be_visible()
            self.wait_for(lambda: "sites" in self.storage())

    def agree_to(self, origins):
        """No test can answer the browser's prompt, but it does not ask again about hosts once allowed."""
        with self.context.new_page() as settings:
            settings.goto("chrome://extensions")
            settings.evaluate(ADD_HOSTS, [self.extension_id, origins])

    def allow(self, origins):
        """As after "Always on this site"."""
        self.agree_to(origins)
        assert self.console.evaluate("origins => chrome.permissions.request({origins})", origins)
        self.console.evaluate("import('/background/always-on.js').then(sites => sites.followPermissions())")

    def forbid_all(self):
        """Withdraws every optional permission."""
        hosts = self.console.evaluate("chrome.permissions.getAll()")["origins"]
        required = self.console.evaluate("chrome.runtime.getManifest().host_permissions")
        optional = [host for host in hosts if host not in required]
        self.console.evaluate("origins => chrome.permissions.remove({origins})", optional)
        self.wait_for(lambda: not self.storage().get("alwaysOn"))

    def visit(self, url, html, headers=()):
        self.shop.serve(url, html, headers)
        page = self.context.new_page()
        page.goto(url, wait_until="domcontentloaded")
        return page

    def visit_fixture(self, name):
        html, url = fixture(name)
        return self.visit(url, html)

    def popup(self, page):
        """The popup for `page`. It opens in a tab behind, so that `page` is the active one."""
        page.bring_to_front()
        with self.context.expect_page() as opened:
            self.console.evaluate("chrome.tabs.create({url: '/popup/popup.html', active: false})")
        opened.value.set_viewport_size({"width": 380, "height": 600})
        return opened.value

    def click_icon(self, page):
        """The popup, after the click that lets the extension into this one tab."""
        page.bring_to_front()
        session = self.context.browser.new_browser_cdp_session()
        tabs = session.send("Target.getTargets", {"filter": [{"type": "tab"}]})["targetInfos"]
        [tab] = [tab["targetId"] for tab in tabs if tab["url"] == page.url]
        session.send("Extensions.triggerAction", {"id": self.extension_id, "targetId": tab})
        session.detach()
        self.wait_for(lambda: self.console.evaluate(CLOSE_POPUP))
        return self.popup(page)

    def toolbar(self, page):
        return self._for_tab(page, "tabId => chrome.action.getBadgeText({tabId})")

    def report(self, page):
        """What the page's content script tells the popup."""
        return self._for_tab(page, "id => chrome.tabs.sendMessage(id, {name: 'report'}).catch(() => ({}))")

    def _for_tab(self, page, function):
        page.bring_to_front()
        [tab] = self.console.evaluate("chrome.tabs.query({active: true, currentWindow: true})")
        return self.console.evaluate(function, tab["id"])

    def storage(self):
        return self.console.evaluate("chrome.storage.local.get()")

    def wait_for(self, check):
        """Like `eventually`, but lets Playwright deliver its events meanwhile."""
        return eventually(lambda: self.console.evaluate("false") or check())

    @contextmanager
    def recording(self, path):
        """Collects the bodies that the extension posts to a path of the API."""
        bodies = []

        def record(request):
            if request.url.endswith(f"/api/v1/{path}"):
                bodies.append(request.post_data_json)

        self.context.on("request", record)
        try:
            yield bodies
        finally:
            self.context.remove_listener("request", record)

    def close_tabs(self):
        for page in self.context.pages:
            if page != self.console:
                page.close()
