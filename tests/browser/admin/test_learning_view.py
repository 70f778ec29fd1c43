import filelock
from playwright.sync_api import expect

from tests.backend.learning.helpers import CLEARING_FILE, GRUMBLES, labelled
from tests.browser.backend import eventually
from tests.browser.shopper import axe_violations
from unshill.local.home import Home


def retrain_with(tab, content):
    file = {"name": "labels.csv", "mimeType": "", "buffer": content.encode()}
    tab.get_by_label("Labelled file").set_input_files(file)
    tab.get_by_role("button", name="Retrain").click()


def test_retraining_and_going_back(backend, admin):
    def model():
        return backend.call("GET", "/api/v1/admin/overview")["model"]

    shipped, tab = model(), admin("learning")
    tab.get_by_role("button", name="Retrain").click()
    expect(tab.get_by_text("nothing to learn from yet")).to_be_visible(timeout=90_000)
    retrain_with(tab, "text,who\nFine,ai\n")
    expect(tab.get_by_label("Column of the labels")).to_be_visible()

    retrain_with(tab, CLEARING_FILE + "Fine,<b>maybe</b>\n")
    expect(tab.get_by_text("took effect")).to_be_visible(timeout=90_000)
    expect(tab.get_by_text("the label '<b>maybe</b>' is not known")).to_be_visible()
    assert model() != shipped
    assert axe_violations(tab) == []

    expect(admin("learning").get_by_role("row", name="People in the guard set")).to_contain_text("→")
    tab.get_by_role("button", name="Back to the shipped model").click()
    expect(tab.get_by_text("The shipped model", exact=True)).to_be_visible()
    assert model() == shipped


def test_a_retraining_is_followed_after_leaving_the_view(backend, admin):
    tab = admin("learning")
    with filelock.FileLock(Home(backend.home).layer_lock):  # holds it up
        retrain_with(tab, "text,label\n" + labelled(GRUMBLES[:2], "human"))
        eventually(lambda: backend.call("GET", "/api/v1/admin/learning")["working"])
        tab.get_by_role("link", name="Model").click()
        tab.get_by_role("link", name="Learning").click()
        expect(tab.get_by_role("progressbar")).to_be_visible()
    expect(tab.get_by_text("A layer takes at least")).to_be_visible(timeout=90_000)
