import re

import pytest
from playwright.sync_api import expect

from tests.browser.shopper import BADGES, DEMO, DEMO_URL, ONE_CHATBOT_USER, axe_violations

HIGHLIGHTED = "[...CSS.highlights.get('unshill') ?? []].map(String)"


@pytest.fixture
def page(shopper):
    page = shopper.visit(DEMO_URL, DEMO)
    expect(page.locator(BADGES)).to_have_count(12)
    return page


def badge(page, number):
    return page.locator(f"#RDEMO{number:04} {BADGES}")


def test_each_badge_says_what_was_found(page):
    expect(badge(page, 2).locator(".chip")).to_have_text(re.compile(r"(Likely fake|Suspicious) >?\d+% risk"))
    expect(badge(page, 3).locator(".chip")).to_have_text(re.compile(r"No signs found <?\d+% risk"))


def test_ai_written_is_a_label_of_its_own_and_no_flag(shopper):
    page = shopper.visit(DEMO_URL, ONE_CHATBOT_USER)
    expect(badge(page, 2)).to_have_attribute("data-unshill-verdict", "no_signs")
    expect(badge(page, 2).locator(".ai-label")).to_have_text("AI-written")
    expect(badge(page, 2).locator(".ai-label")).to_be_visible()
    expect(badge(page, 2).locator(".chip")).not_to_contain_text("AI")
    expect(badge(page, 3).locator(".ai-label")).to_be_hidden()
    assert shopper.toolbar(page) == ""


def test_each_reason_says_which_way_it_counts_and_none_repeats_the_heading(page):
    badge(page, 2).locator(".chip").click()
    for leaning, words in {"against": "one of 3", "for": "verified purchase", "neutral": "chatbot"}.items():
        expect(page.locator(f'[data-leaning="{leaning}"] + ul')).to_contain_text(words)
    page.get_by_role("button", name="Wrong").click()
    expect(page.get_by_role("group").get_by_text(re.compile("marked", re.IGNORECASE))).to_have_text(
        ["Marked not fake by you"]
    )


def test_a_burst_names_its_other_reviews_and_jumps_to_them(page):
    badge(page, 2).locator(".chip").click()
    others = page.locator("#RDEMO0002 .relatives button")
    expect(others).to_contain_text(["Sure! Here's", "This hand grinder has"])
    others.last.click()
    expect(badge(page, 8).get_by_role("group")).to_be_in_viewport(ratio=1)
    expect(badge(page, 2).get_by_role("group")).to_be_hidden()


def test_not_judged_says_why(shopper):
    finnish = "Mylly toimii oikein hyvin ja jauhaa pavut tasaisesti, mutta kahva löystyi jo viikossa."
    page = shopper.visit(DEMO_URL, re.sub(r'(?<=review-body">)[^<]*', finnish, DEMO, count=1))
    for number, cause, reason in ((1, "other language", "language"), (5, "too short", "too short")):
        expect(badge(page, number)).to_contain_text(f"Not judged {cause}")
        badge(page, number).click()
        expect(badge(page, number).get_by_role("listitem").filter(has_text=reason)).to_be_visible()


def test_an_unreadable_block_says_so_and_costs_the_others_nothing(shopper):
    odd = '<li id="odd" data-hook="review"><div>Words in a layout that nobody has seen yet</div></li>'
    page = shopper.visit(DEMO_URL, DEMO.replace('<li id="RDEMO0002"', f'{odd}<li id="RDEMO0002"'))
    expect(page.locator(BADGES)).to_have_count(13)
    page.locator(f"#odd {BADGES}").click()
    expect(page.locator("#odd .chip")).to_contain_text("Not judged could not be read")
    expect(page.locator("#odd #panel")).to_contain_text("could not read this review")


@pytest.mark.parametrize("gesture", ["hover", "focus", "click"])
def test_reasons_open_and_highlight_without_touching_the_text(shopper, page, gesture):
    body = page.locator("#RDEMO0002 > p")
    markup = body.inner_html()
    getattr(badge(page, 2).locator(".chip"), gesture)()
    panel = badge(page, 2).get_by_role("group")
    expect(panel.get_by_role("listitem").first).to_contain_text("It is one of 3")

    passages = shopper.report(page)["answer"]["reviews"][1]["highlights"]
    assert passages
    assert page.evaluate(HIGHLIGHTED) == passages
    assert body.inner_html() == markup
    box, text = panel.bounding_box(), body.bounding_box()
    assert box["y"] + box["height"] <= text["y"] or box["y"] >= text["y"] + text["height"]

    page.keyboard.press("Escape")
    expect(panel).to_be_hidden()
    assert page.evaluate(HIGHLIGHTED) == []


def test_the_panel_follows_its_badge_in_a_scrolling_box(shopper, page):
    page.locator("#cm-cr-dp-review-list").evaluate(
        "list => list.style = 'height: 700px; overflow: auto; position: relative'"
    )
    chip, panel = page.locator("#RDEMO0003 .chip"), page.locator("#RDEMO0003 #panel")
    chip.click()

    def gap():
        return round(chip.bounding_box()["y"] - panel.bounding_box()["y"])

    before, top = gap(), chip.bounding_box()["y"]
    page.locator("#cm-cr-dp-review-list").evaluate("list => list.scrollBy(0, 30)")
    assert chip.bounding_box()["y"] == top - 30
    assert shopper.wait_for(lambda: gap() == before)


def test_a_hovered_panel_closes_and_a_clicked_one_stays(page):
    badge(page, 3).hover()
    expect(page.get_by_role("group")).to_be_visible()
    page.mouse.move(5, 5)
    expect(page.get_by_role("group")).to_be_hidden()

    badge(page, 3).click()
    page.mouse.move(5, 5)
    page.wait_for_timeout(600)
    assert page.get_by_role("group").is_visible()
    page.mouse.click(5, 5)
    expect(page.get_by_role("group")).to_be_hidden()


@pytest.mark.parametrize(
    ("number", "button", "verdict"),
    [(2, "Wrong", "no_signs"), (2, "Right", "likely_fake"), (3, "Wrong", "likely_fake")],
)
def test_a_correction_holds_until_it_is_undone(page, number, button, verdict):
    corrected = badge(page, number)
    original = corrected.get_attribute("data-unshill-verdict")
    corrected.click()
    corrected.get_by_role("button", name=button, exact=True).click()
    expect(corrected.locator(".chip")).to_contain_text("by you")
    page.reload()
    expect(corrected).to_have_attribute("data-unshill-verdict", verdict)

    corrected.locator(".chip").focus()
    corrected.get_by_role("button", name="Undo").focus()
    page.keyboard.press("Enter")
    expect(corrected.locator(".chip")).to_contain_text("risk")
    expect(corrected).to_have_attribute("data-unshill-verdict", original)
    expect(corrected.get_by_role("group")).to_be_focused()


def test_the_page_cannot_click_a_correction(shopper, page):
    with shopper.recording("corrections") as sent:
        badge(page, 2).click()
        badge(page, 2).get_by_role("button", name="Right").evaluate("button => button.click()")
        badge(page, 2).get_by_role("button", name="Wrong").click()
        expect(badge(page, 2)).to_have_attribute("data-unshill-verdict", "no_signs")
    assert [correction["fake"] for correction in sent] == [False]


def test_a_correction_that_cannot_be_saved_says_so(shopper, page):
    badge(page, 2).click()
    with shopper.context.route("**/api/v1/corrections", lambda route: route.abort()):
        badge(page, 2).get_by_role("button", name="Wrong").click()
        expect(page.get_by_role("alert")).to_contain_text("Not saved")
        page.wait_for_timeout(500)
        assert "Not saved" in page.get_by_role("alert").inner_text()


@pytest.mark.parametrize("dark", [False, True])
def test_badges_follow_the_page_and_are_accessible(shopper, dark):
    html = DEMO.replace("background: #fff; color: #1b1f23", "background: #111; color: #eee") if dark else DEMO
    page = shopper.visit(DEMO_URL, html)
    page.emulate_media(color_scheme="light" if dark else "dark")
    badge(page, 4).click()
    expect(badge(page, 4)).to_have_css("color-scheme", "dark" if dark else "light")
    assert axe_violations(page, BADGES) == []


@pytest.mark.parametrize(
    ("listing", "search"),
    [("amazon-2026.html", "amazon-search.html"), ("yelp-2025.html", "yelp-search.html")],
)
def test_search_results_show_the_grade_of_what_was_seen(shopper, listing, search):
    page = shopper.visit_fixture(listing)
    summary = shopper.wait_for(lambda: shopper.report(page).get("answer"))["summary"]
    results = shopper.visit_fixture(search).locator("body > div")
    chip = results.first.locator("[data-unshill-grade]")
    expect(chip).to_have_attribute("data-unshill-grade", summary["grade"] or "")
    expect(chip.locator(".chip")).to_contain_text(f"of {summary['judged']} flagged")
    assert results.last.locator("[data-unshill-grade]").count() == 0


def test_a_sponsored_result_gets_its_grade(shopper, page):
    result = """<p data-component-type="s-search-result" data-asin="B0DEMO0001">
        <a href="/sspa/click?url=%2Fdp%2FB0DEMO0001">Sponsored</a></p>"""
    results = shopper.visit("https://www.amazon.com/s?k=grinder", result)
    expect(results.locator("[data-unshill-grade] .chip")).to_contain_text("3 of 1")


def test_a_single_reviews_page_gets_its_badge(shopper):
    link = '<a data-hook="product-link" href="/Grinder/dp/B0DEMO0001/ref=cm_cr">Grinder</a>'
    [review] = re.findall(r'(?s)<li id="RDEMO0003".*?</li>', DEMO)
    page = shopper.visit("https://www.amazon.com/gp/customer-reviews/RDEMO0003", link + review)
    expect(page.locator(BADGES)).to_have_count(1)
    assert shopper.report(page)["answer"]["listing"]["id"].endswith("B0DEMO0001")
