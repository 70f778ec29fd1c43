import csv
import re

from playwright.sync_api import expect

from tests.backend.server.helpers import ASSISTANT, PLAIN
from tests.backend.tables.samples import FILES
from tests.browser.admin.test_admin_page import click, downloaded
from tests.browser.shopper import axe_violations
from tests.scraper.pages import FOLDER

# Judging waits for the transformer to load.
SLOW = {"timeout": 60_000}


def choose_file(tab, name, content):
    tab.get_by_label("File to check").set_input_files({"name": name, "mimeType": "", "buffer": content})
    click(tab, "Check the file")


def test_a_pasted_review_gets_one_verdict_with_the_engines_behind_a_link(admin):
    tab = admin("check")
    tab.get_by_label("Review text").fill(ASSISTANT)
    tab.keyboard.press("Control+Enter")
    expect(tab.locator(".chip")).to_have_text([re.compile("No signs found")], **SLOW)
    expect(tab.locator(".opinion")).to_contain_text("AI-written")
    expect(tab.get_by_text("Linear SVM")).to_have_count(0)
    click(tab, "Compare the engines")
    expect(tab.get_by_role("row", name="Transformer")).to_contain_text("%", **SLOW)
    assert axe_violations(tab) == []


def test_a_table_is_previewed_corrected_judged_and_downloaded(admin):
    tab = admin("check")
    table = "till;said;when\n=a;Schön für Gäste;3/4/2019\nb;<b>Loud</b>;5/4/2019\n"
    choose_file(tab, "mine.csv", table.encode().replace(b"Loud", b"Loud\xe9"))
    expect(tab.get_by_role("alert")).to_contain_text("stray byte")
    click(tab, "That is right: read it as UTF-8")
    expect(tab.get_by_role("alert")).to_contain_text("No column seems to hold the review text")
    tab.get_by_label("Review text").last.select_option("said")
    expect(tab.get_by_role("alert")).to_contain_text("3 April 2019")
    expect(tab.locator("main")).not_to_contain_text("--")
    tab.get_by_label("Order in dates").select_option("day-first")
    expect(tab.get_by_role("row", name="<b>Loud")).to_contain_text("Apr 5, 2019")
    expect(tab.get_by_label("Date", exact=True)).to_have_value("when")
    assert axe_violations(tab) == []
    click(tab, "Judge the reviews")
    expect(tab.locator("article")).to_have_count(2, **SLOW)

    choose_file(tab, "wrong.png", b"\x89PNG\r\n\x1a\n" + bytes(40))
    expect(tab.get_by_role("alert")).to_contain_text("picture")
    result = downloaded(tab, "Download the result")
    with result.path().open(encoding="utf-8-sig") as file:
        assert [row["till"] for row in csv.DictReader(file, delimiter=";")] == ["'=a", "b"]
    assert result.suggested_filename == "mine-checked.csv"
    click(tab, "Discard")
    expect(tab.locator("article")).to_have_count(0)


def test_items_are_ranked_and_show_their_reviews(admin):
    tab = admin("check")
    content = (FILES / "one-star-bomb.csv").read_text().replace("\n", "\nquiet,Fine,4,2019-01-01\n", 1)
    choose_file(tab, "cafes.csv", content.encode())
    click(tab, "Judge the reviews")
    expect(tab.get_by_role("group", name="Items").locator("tbody tr").first).to_contain_text(
        "attacked", **SLOW
    )
    expect(tab.locator("article .chip[data-verdict]")).to_have_count(20)
    assert axe_violations(tab) == []
    assert "Worst food ever" in downloaded(tab, "Evidence report").path().read_text("utf-8")
    click(tab, "quiet")
    expect(tab.locator("article")).to_have_text([re.compile("Fine")])


def test_a_saved_page_shows_its_reviews(admin):
    tab = admin("check")
    choose_file(tab, "saved.html", (FOLDER / "amazon-2026.html").read_bytes())
    expect(tab.get_by_role("heading", name=re.compile("Larkspur"))).to_be_visible(**SLOW)
    expect(tab.locator("article .chip").first).to_be_visible()


def test_a_long_upload_shows_progress_and_can_be_cancelled(admin):
    tab = admin("check")
    choose_file(tab, "long.txt", "".join(f"{PLAIN[n % 7]} {n}\n" for n in range(30_000)).encode())
    click(tab, "Judge the reviews")
    expect(tab.get_by_text(re.compile(r"long\.txt: [\d,]+ of 30,000 rows"))).to_be_visible(**SLOW)
    click(tab, "Cancel")
    expect(tab.get_by_role("progressbar")).to_be_hidden(**SLOW)
