"""Pages that change under the extension, as Amazon's "show more" and Yelp's React app do."""

from playwright.sync_api import expect

from tests.browser.shopper import BADGES, DEMO, DEMO_URL, FLAGGED, with_a_fake
from tests.scraper.pages import INDEX, fixture

# Swaps in a part of another page, with no page load.
SWAP = """([selector, html]) => document.querySelector(selector)
    .replaceWith(new DOMParser().parseFromString(html, "text/html").querySelector(selector))"""


def seen(shopper, page):
    return shopper.report(page).get("answer", {}).get("summary", {}).get("seen")


def distinct(*names):
    return len({(review["text"], review["date"]) for name in names for review in INDEX[name]["reviews"]})


def test_reviews_that_arrive_late_get_badges(shopper):
    page = shopper.visit_fixture("yelp-loading.html")
    shopper.wait_for(lambda: shopper.report(page).get("status") == "noReviews")
    page.evaluate(SWAP, ["#reviews", fixture("yelp-2025.html")[0]])
    expect(page.locator(BADGES)).to_have_count(distinct("yelp-2025.html"))


def test_show_more_adds_to_the_count(shopper):
    page = shopper.visit(DEMO_URL, DEMO)
    expect(page.locator(BADGES)).to_have_count(12)
    page.evaluate(
        """() => {
            const list = document.querySelector("#cm-cr-dp-review-list");
            const again = list.children[0].cloneNode(true), more = list.children[2].cloneNode(true);
            more.id = "RDEMO0099";
            more.querySelector("p").textContent = "Came a day early. My husband uses it more than I do.";
            list.append(again, more);
        }"""
    )
    expect(page.locator(f"{BADGES} .chip")).to_have_count(14)
    expect(page.locator(BADGES)).to_have_count(14)
    shopper.wait_for(lambda: seen(shopper, page) == 13)


def test_paging_adds_up_and_going_back_counts_nothing_twice(shopper):
    first, second = "yelp-2025.html", "yelp-2025-paged.html"
    page = shopper.visit_fixture(first)
    expect(page.locator(BADGES)).to_have_count(distinct(first))
    for name in (second, first):
        page.evaluate("url => history.pushState(null, '', url)", INDEX[name]["url"])
        page.evaluate(SWAP, ["#reviews", fixture(name)[0]])
        expect(page.locator(BADGES)).to_have_count(distinct(name))
        assert shopper.wait_for(lambda: seen(shopper, page) == distinct(first, second))
    page.reload()
    assert shopper.wait_for(lambda: seen(shopper, page)) == distinct(first, second)


def test_the_product_page_and_its_review_list_are_one_listing(shopper):
    names = ("amazon-2026.html", "amazon-all-reviews.html")
    expect(shopper.visit_fixture(names[0]).locator(BADGES)).to_have_count(distinct(names[0]))
    page = shopper.visit_fixture(names[1])
    assert shopper.wait_for(lambda: seen(shopper, page)) == distinct(*names)


def test_sorting_that_reuses_blocks_moves_the_verdicts(shopper):
    page = shopper.visit(DEMO_URL, DEMO)
    blocks = page.locator('[data-hook="review"]')
    expect(blocks.nth(1).locator(FLAGGED)).to_have_count(1)
    # As React does it: the elements stay, badge included, and only text and attributes change.
    page.evaluate(
        """() => {
            const [, one, other] = document.querySelectorAll('[data-hook="review"]');
            [one.id, other.id] = [other.id, one.id];
            const [stars, otherStars] = [one, other].map(block => block.querySelector("i"));
            [stars.className, otherStars.className] = [otherStars.className, stars.className];
            for (const part of ["p", "b", '[data-hook="review-date"]']) {
                const [a, b] = [one, other].map(block => block.querySelector(part).firstChild);
                [a.data, b.data] = [b.data, a.data];
            }
        }"""
    )
    expect(blocks.nth(2).locator(FLAGGED)).to_have_count(1)
    expect(blocks.nth(1).locator(BADGES)).to_have_attribute("data-unshill-verdict", "no_signs")
    assert seen(shopper, page) == 12


def test_removed_badges_come_back_without_asking_again(shopper):
    with shopper.recording("pages") as sent:
        page = shopper.visit(DEMO_URL, DEMO)
        expect(page.locator(BADGES)).to_have_count(12)
        page.locator(BADGES).evaluate_all("badges => badges.forEach(badge => badge.remove())")
        expect(page.locator(BADGES)).to_have_count(12)
        page.evaluate(SWAP, ["main", DEMO])
        expect(page.locator(BADGES)).to_have_count(12)
    assert len(sent) == 1


def test_navigation_from_an_unsupported_page(shopper):
    page = shopper.visit("https://www.yelp.com/", "<body>Home</body>")
    shopper.wait_for(lambda: shopper.report(page).get("status") == "unsupported")
    url, html = with_a_fake("yelp-2025.html")
    page.evaluate("url => history.pushState(null, '', url)", url)
    page.evaluate(SWAP, ["body", html])
    shopper.wait_for(lambda: shopper.toolbar(page))
    page.evaluate("history.back()")
    expect(page.locator(BADGES)).to_have_count(0)
    shopper.wait_for(lambda: shopper.toolbar(page) == "")


def test_old_reviews_are_not_filed_under_the_next_business(shopper):
    old, new = "yelp-2025.html", "yelp-2022.html"
    page = shopper.visit_fixture(old)
    expect(page.locator(BADGES)).to_have_count(distinct(old))
    page.evaluate("url => history.pushState(null, '', url)", INDEX[new]["url"])
    page.locator("#reviews li").last.evaluate("block => block.remove()")
    shopper.wait_for(lambda: len(shopper.report(page)["answer"]["reviews"]) == distinct(old) - 1)
    page.evaluate(SWAP, ["body", fixture(new)[0]])
    shopper.wait_for(lambda: shopper.report(page)["answer"]["listing"]["id"] == INDEX[new]["listing"]["id"])
    assert seen(shopper, page) == distinct(new)
