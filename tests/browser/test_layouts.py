"""Every layout, under its real URL: a badge on each review, read correctly, and nothing moved."""

from contextlib import nullcontext

import lxml.html
import pytest
from playwright.sync_api import expect

from tests.browser.shopper import BADGES, BLOCKS, DEMO, DEMO_URL, INERT, REAL, real_html
from tests.scraper.pages import INDEX, fixture
from unshill_scraper import SITES
from unshill_scraper.trim import trim

STATES = {"no_reviews": "noReviews", "unreadable": "unreadable", "wall": "wall", "not_listing": "search"}
REAL_STATES = {"signin": "wall", "captcha": "wall"}

PER_BLOCK = """([blocks, badges]) =>
    [...document.querySelectorAll(blocks)].map(block => block.querySelectorAll(badges).length)"""

# Measures with the badges, then without, in one task, so that they cannot come back in between.
MOVED = """([blocks, badges]) => {
    const measured = [...document.querySelectorAll(`html, :is(${blocks}), :is(${blocks}) *`)]
        .filter(element => !element.matches(badges));
    const layout = () => measured.map(element => JSON.stringify(element.getBoundingClientRect()))
        .concat(document.documentElement.scrollWidth, document.documentElement.scrollHeight);
    const before = layout();
    document.querySelectorAll(badges).forEach(badge => badge.remove());
    return layout().flatMap((after, at) => after === before[at] ? [] : [measured[at]?.cloneNode().outerHTML]);
}"""

COVERED = """([blocks, badges]) => [...document.querySelectorAll(badges)].flatMap(badge => {
    const box = badge.getBoundingClientRect(), range = new Range(), covered = [];
    const texts = document.createTreeWalker(badge.closest(blocks), NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        range.selectNodeContents(texts.currentNode);
        const hit = text => text.left < box.right && text.right > box.left
            && text.top < box.bottom - 4 && text.bottom > box.top + 4;
        if (String(range).trim() && [...range.getClientRects()].some(hit)) covered.push(String(range));
    }
    return covered;
})"""


def visit_real(shopper, entry):
    return shopper.visit(entry["url"], real_html(entry), INERT)


def check_badges(shopper, page, reviews):
    expect(page.locator(BADGES)).to_have_count(len(reviews))
    assert page.evaluate(PER_BLOCK, [BLOCKS, BADGES]) == [1] * len(reviews)
    answer = shopper.wait_for(lambda: shopper.report(page).get("answer"))
    assert [(found["rating"], found["date"]) for found in answer["reviews"]] == [
        (review["rating"], review["date"]) for review in reviews
    ]
    shown = page.locator(BADGES).evaluate_all("badges => badges.map(badge => badge.dataset.unshillVerdict)")
    assert shown == [found["verdict"] for found in answer["reviews"]]
    assert page.evaluate(MOVED, [BLOCKS, BADGES]) == []
    return answer


def check_state(shopper, page, state):
    shopper.wait_for(lambda: shopper.report(page).get("status") == state)
    assert page.locator(BADGES).count() == 0


@pytest.mark.parametrize("name", INDEX)
def test_fixture_page(shopper, name):
    expected = INDEX[name]
    page = shopper.visit(expected["url"], fixture(name)[0])
    if expected["status"] != "ok":
        check_state(shopper, page, STATES[expected["status"]])
        return
    listing = check_badges(shopper, page, expected["reviews"])["listing"]
    for fact in ("id", "name", "average", "rating_count"):
        assert listing[fact] == expected["listing"][fact]


@pytest.mark.parametrize("entry", [e for e in REAL if e["kind"] != "search"], ids=lambda entry: entry["file"])
def test_real_page(shopper, entry):
    if not entry["expected"]["count"]:
        check_state(shopper, visit_real(shopper, entry), REAL_STATES.get(entry["kind"], "noReviews"))
        return
    has_state = "yelp/com-biz-2025" in entry["file"]
    with shopper.recording("pages") if has_state else nullcontext() as sent:
        answer = check_badges(shopper, visit_real(shopper, entry), entry["expected"]["reviews"])
    if has_state:  # what parsing all of it gives
        assert sent[0]["state"] == trim(lxml.html.document_fromstring(real_html(entry)), "yelp")[-1]
    for found, review in zip(answer["reviews"], entry["expected"]["reviews"], strict=True):
        assert found["excerpt"].startswith(review["body40"].strip())


@pytest.mark.parametrize("entry", [e for e in REAL if e["kind"] == "search"], ids=lambda entry: entry["file"])
def test_real_search_page_shows_a_grade(shopper, entry):
    with shopper.recording("grades") as sent:
        results = visit_real(shopper, entry)
        url = shopper.wait_for(lambda: sent)[0]["urls"][0]
    check_state(shopper, results, "search")
    expect(shopper.visit(url, DEMO).locator(BADGES)).to_have_count(12)
    results.evaluate("dispatchEvent(new Event('focus'))")  # the user is back
    expect(results.locator("[data-unshill-grade] .chip").first).to_contain_text("Unshill grade")
    assert results.evaluate(MOVED, [SITES["amazon"]["search_result"], "[data-unshill-grade]"]) == []


@pytest.mark.parametrize(("width", "direction"), [(1280, "ltr"), (1280, "rtl"), (700, "ltr")])
def test_badges_cover_no_text(shopper, width, direction):
    page = shopper.visit(DEMO_URL, DEMO.replace("<body>", f'<body dir="{direction}">'))
    expect(page.locator(BADGES)).to_have_count(12)
    page.set_viewport_size({"width": width, "height": 900})
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert page.evaluate(COVERED, [BLOCKS, BADGES]) == []
    assert page.evaluate(MOVED, [BLOCKS, BADGES]) == []


def test_a_strict_or_careless_page_cannot_unstyle_the_badges(shopper):
    html = DEMO.replace(
        "<style>", '<style nonce="a">li * { display: block !important; padding: 5px !important }'
    )
    policy = {"Content-Security-Policy": "default-src 'nonce-a'; require-trusted-types-for 'script'"}
    page = shopper.visit(DEMO_URL, html, policy)
    expect(page.locator(BADGES).first).to_have_css("height", "20px")
    expect(page.locator(BADGES).first).to_have_css("position", "absolute")
