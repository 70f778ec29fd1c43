"""A page of the test's own, on another loopback port or under a shop's address, tries what a page can."""

import json
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.servers import Impostor
from tests.browser.shopper import BADGES, DEMO, DEMO_URL
from tests.scraper.pages import fixture

READ = """async ([origin, token]) => {
    const outcome = promise => promise.then(() => "read", () => "refused");
    const embed = (tag, properties) => new Promise((onload, onerror) =>
        document.body.append(Object.assign(document.createElement(tag), properties, {onload, onerror})));
    const headers = {Authorization: `Bearer ${token}`, "Content-Type": "application/json"};
    const tries = {
        open: fetch(`${origin}/api/v1/health`),
        opaque: fetch(`${origin}/api/v1/health`, {mode: "no-cors"}),
        withToken: fetch(`${origin}/api/v1/admin-link`, {method: "POST", headers, body: "{}"}),
        script: embed("script", {src: `${origin}/static/api.js`}),
        style: embed("link", {rel: "stylesheet", href: `${origin}/look/theme.css`}),
        image: embed("img", {src: `${origin}/look/icon.svg`}),
    };
    return Object.fromEntries(await Promise.all(
        Object.entries(tries).map(async ([name, attempt]) => [name, await outcome(attempt)])));
}"""

# A form needs no preflight, and as text/plain its body can be JSON.
SUBMIT = """([action, referrerPolicy]) => {
    document.head.insertAdjacentHTML("beforeend", `<meta name="referrer" content="${referrerPolicy}">`);
    document.body.innerHTML = `<iframe name="sink"></iframe>
        <form method="post" enctype="text/plain" target="sink" action="${action}">
        <input name='{"reviews": [], "rest": "' value='"}'></form>`;
    document.forms[0].submit();
}"""

POST_MESSAGES = """messages => messages.forEach(message => postMessage(message, "*"))"""


@pytest.fixture
def shopper(shopper):
    # As if the user had allowed it, so that what refuses is Unshill and not the browser.
    shopper.context.grant_permissions(["local-network-access"])
    yield shopper
    shopper.context.clear_permissions()


@pytest.fixture
def impostor():
    with Impostor(lambda path: "<p>Not Unshill</p>") as server:
        yield server


@pytest.fixture(params=["another port", "a shop"])
def hostile(request, shopper, impostor):
    if request.param == "a shop":
        page = shopper.visit(DEMO_URL, DEMO)
        expect(page.locator(BADGES)).to_have_count(12)
    else:
        page = shopper.context.new_page()
        page.goto(f"http://127.0.0.1:{impostor.port}/")
    page.evaluate(
        "url => fetch(url, {mode: 'no-cors'}).then(() => {})", f"http://127.0.0.1:{impostor.port}/reached"
    )
    assert "/reached" in [path for _, path, *_ in impostor.requests]
    return page


@contextmanager
def background_requests(shopper):
    urls = []

    def record(request):
        if request.service_worker and request.url.startswith("http"):
            urls.append(request.url.partition("?")[0])

    shopper.context.on("request", record)
    try:
        yield urls
    finally:
        shopper.context.remove_listener("request", record)


def test_it_can_neither_read_nor_call_the_backend(shopper, backend, hostile):
    pairing = shopper.storage()["pairing"]
    outcomes = hostile.evaluate(READ, [backend.origin, f"{pairing['client']}.{pairing['token']}"])
    assert outcomes == dict.fromkeys(outcomes, "refused")

    for policy in ("unsafe-url", "no-referrer"):  # the second makes the Origin "null"
        with hostile.expect_response(lambda reply: reply.request.method == "POST") as answered:
            hostile.evaluate(SUBMIT, [f"{backend.origin}/api/v1/score", policy])
        assert answered.value.status == 403


def test_it_cannot_frame_or_hold_the_logged_in_admin_page(shopper, backend, hostile):
    shopper.open_admin(backend, "setup").close()
    setup = f"{backend.origin}/#/setup"
    with hostile.expect_event("console", lambda message: "frame-ancestors" in message.text):
        hostile.evaluate(
            "src => document.body.append(Object.assign(document.createElement('iframe'), {src}))", setup
        )

    with shopper.context.expect_page() as opened:
        hostile.evaluate("url => { window.admin = open(url) }", setup)
    expect(opened.value.get_by_text("This browser is paired")).to_be_visible()
    assert hostile.evaluate("admin.closed")  # how a severed handle looks


def test_it_cannot_pair_or_give_the_extension_orders(shopper, backend, hostile):
    offer = backend.call("POST", "/api/v1/admin/browsers", {})
    before = shopper.storage(), backend.stored(), len(shopper.context.pages)
    correction = {"listing": "amazon.com:B0DEMO0001", "review": "RDEMO0003", "fake": True}
    orders = {"pair": offer, "settleOffer": offer | {"accept": True}, "correct": correction, "openAdmin": {}}
    messages = [{"unshill": name, "name": name, "argument": order, **order} for name, order in orders.items()]
    hostile.evaluate("window.heard = []; addEventListener('message', ({data}) => heard.push(data))")

    with background_requests(shopper) as requested:
        hostile.evaluate(POST_MESSAGES, [*messages, {"unshill": "ping"}])
        hostile.wait_for_timeout(1000)
    assert hostile.evaluate("window.chrome?.runtime") is None
    assert requested == []
    assert (shopper.storage(), backend.stored(), len(shopper.context.pages)) == before
    heard = json.dumps(hostile.evaluate("heard"))
    assert not any(before[0]["pairing"][secret] in heard for secret in ("client", "token"))


def test_a_shops_markup_and_scripts_cannot_steer_the_extensions_requests(shopper, backend, impostor):
    elsewhere, other_listing = f"http://127.0.0.1:{impostor.port}/", fixture("yelp-2025.html")[1]
    traps = f"""<base href="{elsewhere}"> <link rel="canonical" href="{other_listing}">
        <script type="importmap">{json.dumps({"imports": {shopper.extension_url: elsewhere}})}</script>
        <script>fetch = () => {{ throw "steered" }}; chrome.runtime = {{getURL: () => "{elsewhere}"}}</script>
        <a id="unshillLoader"></a> <a id="chrome"></a> <a id="location" href="{other_listing}"></a>"""
    with background_requests(shopper) as requested, shopper.recording("pages") as sent:
        page = shopper.visit(f"{DEMO_URL}?port={impostor.port}", DEMO.replace("<head>", f"<head>{traps}"))
        expect(page.locator(BADGES)).to_have_count(12)
    assert [body["url"] for body in sent] == [DEMO_URL]
    assert {url.rpartition("/")[0] for url in requested} == {f"{backend.origin}/api/v1"}
    assert impostor.requests == []


def test_a_shop_cannot_look_up_the_history_of_another_site(shopper):
    html, yelp = fixture("yelp-2025.html")
    for url, page in ((yelp, html), (DEMO_URL, DEMO)):
        expect(shopper.visit(url, page).locator(BADGES).first).to_be_visible()
    links = [yelp, f"{yelp}/dp/B0DEMO0001", "https://www.amazon.com.shop.test/dp/B0DEMO0001", DEMO_URL]
    results = "".join(f'<p data-component-type="s-search-result"><a href="{url}">A</a></p>' for url in links)
    with shopper.recording("grades") as sent:
        page = shopper.visit("https://www.amazon.com/s?k=probe", results)
        expect(page.locator("[data-unshill-grade]")).to_have_count(1)
    assert sent == [{"urls": [DEMO_URL], "origin": "https://www.amazon.com"}]
