import shutil
import socket
import sqlite3
from contextlib import closing
from functools import partial
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from unshill.cli import checkup, main
from unshill.local import extension_folder, find_backend
from unshill.local.access import Access
from unshill.local.home import Home
from unshill.models.detector import WEIGHTS, Detector
from unshill.store.database import Database


@pytest.fixture
def home():
    """As a backend leaves it that was paired and has stopped."""
    home = Home()
    home.settings.write_text('{"engine": "svm"}')
    Database(home.database).close()
    Access(home, 8742).offer("Firefox", "key")
    extension_folder.prepare(home, 8742)
    return home


def doctor(port=None):
    """The exit status, and the lines by subject. Every run checks that nothing was changed."""
    if port is None:
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]

    def files():
        return {path: path.is_file() and path.read_bytes() for path in Home().path.rglob("*")}

    before = files()
    result = CliRunner().invoke(main, ["doctor", "--port", str(port)], catch_exceptions=False)
    assert files() == before
    return result.exit_code, dict(line.split(maxsplit=1) for line in result.stdout.splitlines())


def fails(subject, advice, **options):
    status, lines = doctor(**options)
    assert status == 1
    assert [name for name, line in lines.items() if line.startswith("FAILED")] == [subject]
    assert advice in lines[subject]


def test_a_new_install_is_told_its_next_steps(tmp_path, monkeypatch):
    monkeypatch.setenv("UNSHILL_HOME", str(tmp_path / "not" / "yet"))
    status, lines = doctor()
    assert (status, list(lines)[1:]) == (0, ["Model", "Device", "Database", "Port", "Pairing"])
    assert "transformer" in lines["Model"]
    assert "unshill serve --port" in lines["Port"] and "unshill extension" in lines["Pairing"]
    assert not list(tmp_path.iterdir())


def test_a_used_install(home):
    status, lines = doctor()
    assert status == 0
    assert "is sound" in lines["Database"] and "Paired with Firefox" in lines["Pairing"]


@pytest.mark.parametrize(
    ("file", "content", "subject", "advice"),
    [
        ("settings", b"{", "Settings", "delete it"),
        ("database", b"not a database" * 100, "Database", "is damaged"),
        ("browsers", b"[", "Pairing", "Delete it"),
        ("database", b"", "Database", "is damaged"),
        ("secret", b"", "Pairing", "Pair this browser"),
        ("secret", "é".encode(), "Pairing", "is damaged"),
        ("last_port", b"9000", "Pairing", "--port 8742"),
    ],
    ids=range(7),
)
def test_a_damaged_file(home, file, content, subject, advice):
    getattr(home, file).write_bytes(content)
    fails(subject, advice)


def test_pairings_are_not_called_sound_after_a_start_with_an_emptied_secret(home):
    home.secret.write_text("")
    assert "Pair your browsers again" in Access(home, 8742).notice
    assert "No browser is paired" in doctor()[1]["Pairing"]


def test_damage_deep_in_the_database(home):
    home.database.write_bytes(home.database.read_bytes()[:-4096] + b"\xff" * 4096)
    fails("Database", "is damaged")


def test_a_newer_database(home):
    with closing(sqlite3.connect(home.database)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    fails("Database", "Upgrade Unshill")


def test_a_full_disk(home, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    fails("Database", "Free some space")


def test_a_data_folder_that_is_a_file(home, monkeypatch):
    monkeypatch.setenv("UNSHILL_HOME", str(home.secret))
    fails("Database", "UNSHILL_HOME")


@pytest.mark.parametrize("name", ["svm.npz", "transformer.onnx"])
def test_damaged_weights(tmp_path, monkeypatch, name):
    weights = shutil.copytree(WEIGHTS, tmp_path / "weights", ignore=shutil.ignore_patterns("*.onnx"))
    (weights / name).write_text("cut short")
    monkeypatch.setattr(checkup, "Detector", partial(Detector, weights=weights))
    fails("Model", "Reinstall Unshill")


def test_a_port_in_use(home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        fails("Port", "--port", port=taken.getsockname()[1])


def test_an_older_backend_that_still_runs(home, monkeypatch):
    find_backend.announce(home, Access(home, 8742))
    monkeypatch.setattr(find_backend, "call_as_admin", lambda *_: {"version": "0.0.1"})
    fails("Port", "Restart it")


def test_what_needs_attention_but_stops_no_badge(home, monkeypatch):
    home.layer.write_text("cut short")
    home.running.write_text("")
    monkeypatch.setattr(checkup, "unused_gpu_hint", lambda: "This computer has a GPU.")
    monkeypatch.setattr(extension_folder, "_IN_WHEEL", extension_folder.SOURCE)
    (extension_folder.prepare(home, 8742) / "relay.js").write_text("older")
    status, lines = doctor()
    assert status == 0
    assert "Retrain" in lines["Model"] and "has a GPU" in lines["Device"]
    assert "not running" in lines["Port"] and "out of date" in lines["Pairing"]
