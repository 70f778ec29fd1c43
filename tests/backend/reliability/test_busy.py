import io
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from tests.backend.reliability.calls import admin, correct, upload, visit
from tests.backend.server.helpers import ASSISTANT, PLAIN, block, plain_blocks
from tests.browser.backend import eventually
from unshill.models.detector import Detector
from unshill.server import tabs_first
from unshill.tables import ReadOptions


def one_listing(rows):
    """The hardest upload for the tabs: it is judged in one piece, and every text needs the transformer."""
    return "\n".join(json.dumps({"text": f"{ASSISTANT} {n}", "item": "a"}) for n in range(rows)).encode()


def test_eight_tabs_finish_while_a_large_upload_goes_on(serve, tmp_path, capfd):
    served = serve(tmp_path)
    upload(served, "large.jsonl", one_listing(10_000))
    eventually(lambda: admin(served, "upload")["total"], 120)

    def browse(tab):
        url = f"https://www.amazon.com/dp/B{tab % 3:09}"  # some tabs share a listing
        for turn in range(3):
            blocks = [block(f"RT{tab}X{turn}X{n}", f"{PLAIN[n]} {tab} {turn}") for n in range(4)]
            answer = visit(served, blocks, url)
            assert answer["warning"] is None
            correct(served, f"RT{tab}X{turn}X0", False, answer["listing"]["id"])
            assert served.call("POST", "/api/v1/grades", {"urls": [url]})["grades"][0]

    with ThreadPoolExecutor(8) as tabs:
        list(tabs.map(browse, range(8)))
    assert admin(served, "upload")["state"] == "working"
    assert served.call("DELETE", "/api/v1/admin/upload") == {"state": "none"}
    overview = admin(served, "overview")
    assert (overview["totals"]["seen"], overview["totals"]["corrections"]) == (96, 24)
    assert sum(listing["seen"] for listing in admin(served, "listings")["listings"]) == 96
    assert overview["warnings"] == []
    printed = capfd.readouterr().err
    assert "locked" not in printed and "Traceback" not in printed


def test_a_page_waits_for_at_most_one_slice_of_an_upload(quick, monkeypatch):
    sizes, score, page_done = [], Detector.score, threading.Event()

    def watched(self, texts, written):
        if threading.current_thread() is not threading.main_thread():
            sizes.append(len(texts))
            page_done.wait(60)
        return score(self, texts, written)

    monkeypatch.setattr(Detector, "score", watched)
    quick.admin.post("/api/v1/admin/upload?name=a.jsonl", data=one_listing(200))
    eventually(lambda: sizes)
    assert quick.visit(plain_blocks())["summary"]["seen"] == 7
    page_done.set()
    eventually(lambda: quick.ok("GET", "admin/upload")["state"] == "done")
    assert (sum(sizes), max(sizes)) == (200, tabs_first.SLICE)


def test_an_upload_waits_while_a_page_is_being_judged(quick, monkeypatch):
    order, score = [], Detector.score

    def watched(self, texts, written):
        if threading.current_thread() is threading.main_thread():
            quick.service.uploads.start("a.txt", io.BytesIO(PLAIN[0].encode()), ReadOptions(), "standard")
            eventually(lambda: quick.service.uploads.status["total"])
            time.sleep(0.3)  # its chance to go on
        order.append(len(texts))
        return score(self, texts, written)

    monkeypatch.setattr(Detector, "score", watched)
    monkeypatch.setattr(tabs_first, "_LONGEST_WAIT_SECONDS", 60)
    quick.visit(plain_blocks())
    eventually(lambda: quick.ok("GET", "admin/upload")["state"] == "done")
    assert order == [7, 1]
