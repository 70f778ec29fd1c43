"""The real backend, when its process is killed, its disk fills, or its folder turns read-only."""

import itertools
import os
import shutil
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError

import psutil
import pytest

from tests.backend.reliability.calls import SVM_ONLY, admin, correct, refusal, upload, visit
from tests.backend.server.helpers import ASSISTANT, PLAIN, TOASTER, block, plain_blocks
from tests.browser.backend import eventually
from unshill.local.home import Home

PITCH = block("RPITCH", ASSISTANT)
NEW = [block(f"RNEW{n}", f"{ASSISTANT} {n}") for n in range(30)]


def is_being_written(database):
    with closing(sqlite3.connect(database, timeout=0)) as connection:
        try:
            connection.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return True
    return False


def test_killed_in_mid_write_nothing_acknowledged_is_lost(serve, tmp_path):
    home, numbers = Home(tmp_path), itertools.count()
    home.settings.write_text(SVM_ONLY)
    served = serve(tmp_path)
    visited, corrected = set(), set()

    def browse():
        try:
            for number in numbers:
                blocks = [block(f"RK{number}X{n}", f"{PLAIN[n % 7]} {number}") for n in range(20)]
                listing = visit(served, blocks, f"https://www.amazon.com/dp/B{number:09}")["listing"]["id"]
                visited.add(listing)
                correct(served, f"RK{number}X0", True, listing)
                corrected.add(f"RK{number}X0")
        except HTTPError:
            raise
        except (OSError, HTTPException):
            pass  # killed

    def frozen_in_mid_write():
        process = psutil.Process(served._process.pid)
        for _ in range(200):
            if is_being_written(home.database):
                process.suspend()
                eventually(lambda: process.status() == psutil.STATUS_STOPPED)
                if is_being_written(home.database):
                    return True
                process.resume()
        return False

    for enough in (5, 15):
        with ThreadPoolExecutor(3) as pool:
            tabs = [pool.submit(browse) for _ in range(3)]
            try:
                eventually(lambda enough=enough: len(corrected) >= enough, 120)
                eventually(frozen_in_mid_write, 120)
            finally:
                served.kill()
        for tab in tabs:
            tab.result()
        served.start()
        stored, overview = admin(served, "export.json"), admin(served, "overview")
        assert visited <= {listing["id"] for listing in stored["listings"]}
        assert corrected <= {correction["review"] for correction in stored["corrections"]}
        # A page is stored whole or not at all.
        assert len(stored["reviews"]) == overview["totals"]["seen"] == 20 * len(stored["listings"])
        assert overview["warnings"] == []
    with closing(sqlite3.connect(home.database)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def begin_history(served):
    visit(served, [*plain_blocks(), PITCH])
    correct(served, "RPITCH", False)


def check_works_without_writing(served):
    answer = visit(served, NEW, TOASTER)
    assert all(review["ai_written"] for review in answer["reviews"])
    assert "History cannot be kept" in answer["warning"]
    known = visit(served, [PITCH])
    assert (known["summary"]["seen"], known["reviews"][0]["correction"]) == (8, False)
    for review, listing in (("RPLAIN0", "amazon.com:B0KETTLE01"), ("RNEW0", "amazon.com:B0TOASTER1")):
        assert refusal(correct, served, review, True, listing)["code"] == "history_unavailable"
    assert admin(served, "overview")["warnings"] == [answer["warning"]]
    settings = refusal(served.call, "PATCH", "/api/v1/admin/settings", {"sensitivity": "keen"})
    assert (
        settings["code"] == refusal(upload, served, "a.txt", b"Fine.\n" * 9000)["code"] == "file_unavailable"
    )
    assert admin(served, "settings")["sensitivity"] == "standard"


def check_recovers(served):
    assert visit(served, NEW, TOASTER)["warning"] is None
    totals = admin(served, "overview")["totals"]
    assert (totals["seen"], totals["corrections"]) == (38, 1)


@pytest.fixture
def small_disk(tmp_path):
    """A file system of 4 MB in a namespace: the command that enters it, and its path as seen from here."""
    if not shutil.which("unshare"):
        pytest.skip("needs Linux's namespaces")
    script = 'mount -t tmpfs -o size=4m,mode=700 small "$0" && echo mounted && cat'
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("this system allows no namespace")
        enter = ["nsenter", f"--target={holder.pid}", "--user", "--mount", "--preserve-credentials"]
        yield enter, Path(f"/proc/{holder.pid}/root{tmp_path}")


def test_a_full_disk(serve, tmp_path, small_disk, capfd):
    enter, disk = small_disk

    def fill():
        with suppress(OSError), (disk / "ballast").open("ab", buffering=0) as ballast:
            while ballast.write(bytes(4096)):
                pass
        assert shutil.disk_usage(disk).free == 0

    (disk / "settings.json").write_text(SVM_ONLY)
    served = serve(tmp_path, enter)
    begin_history(served)
    for megabytes in (5, 20):  # the server itself holds the larger one on the disk
        assert "space" in refusal(upload, served, "a.txt", bytes(megabytes * 2**20))["message"]
        eventually(lambda: shutil.disk_usage(disk).free > 2**20)
    fill()
    check_works_without_writing(served)
    assert capfd.readouterr().err.count("disk is full") == 1
    served.stop()  # which frees the log's space
    fill()
    served.start()
    check_works_without_writing(served)
    (disk / "ballast").unlink()
    check_recovers(served)


@pytest.mark.parametrize("stop", ["stop", "kill"])
def test_a_read_only_folder(serve, tmp_path, stop, capfd):
    def set_modes(folder, files):
        tmp_path.chmod(folder)
        for path in tmp_path.iterdir():
            path.chmod(files if path.is_file() else folder)

    if os.name != "posix" or (os.geteuid() == 0 and not shutil.which("setpriv")):
        pytest.skip("needs file permissions that bind")
    # Root ignores permissions only through this capability.
    bound = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"] if os.geteuid() == 0 else []
    Home(tmp_path).settings.write_text(SVM_ONLY)
    served = serve(tmp_path, bound)
    begin_history(served)
    getattr(served, stop)()
    set_modes(0o500, 0o400)
    try:
        served.start()
        check_works_without_writing(served)
        assert "History cannot be kept" in capfd.readouterr().err
    finally:
        set_modes(0o700, 0o600)
    check_recovers(served)
