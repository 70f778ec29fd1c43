"""UNSHILL_HOME may name a folder that holds the user's own files."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.backend.reliability.calls import SVM_ONLY, admin, upload
from tests.browser.backend import Backend, eventually
from unshill import __version__
from unshill.cli import main
from unshill.local import extension_folder
from unshill.local.command import command
from unshill.local.home import Home

THEIRS = [
    "uploads/result.csv",
    "uploads/a/photo.png",
    "extension/manifest.json",
    "extension/own.js",
    "notes.txt",
]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs modes and a POSIX shell")


def write(folder, names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("mine")


@pytest.fixture
def as_wheel(monkeypatch):
    monkeypatch.setattr(extension_folder, "_IN_WHEEL", extension_folder.SOURCE)


def test_serving_erasing_and_copying_the_extension_leave_them_alone(as_wheel):
    home = Home()
    write(home.path, THEIRS)
    home.settings.write_text(SVM_ONLY)
    home.path.chmod(0o755)
    mode = home.path.stat().st_mode
    with Backend(home.path) as served:
        upload(served, "a.txt", b"Fine.\n")
        eventually(lambda: admin(served, "upload")["state"] != "working")
        served.call("DELETE", "/api/v1/admin/history")
    for _ in range(2):
        assert str(home.path / "unshill-extension") in CliRunner().invoke(main, ["extension"]).stdout
    assert [(home.path / name).read_text() for name in THEIRS] == ["mine"] * len(THEIRS)
    assert (len(list((home.path / "extension").iterdir())), home.path.stat().st_mode) == (2, mode)


def test_a_file_put_into_our_copy_of_the_extension_stays(as_wheel):
    copy = extension_folder.prepare(Home(), 8742)
    write(copy, ["own.js"])
    assert (extension_folder.prepare(Home(), 8742) / "own.js").read_text() == "mine"


@pytest.mark.parametrize(
    "name",
    ["server.json", "server.lock", "last-port", "autostart.log", "secret", "settings.json", "browsers.json"],
)
def test_a_file_under_one_of_our_names_stops_the_start_and_is_named(name):
    write(Home().path, [name])
    result = CliRunner().invoke(main, ["serve", "--port", "0", "--no-browser"], catch_exceptions=False)
    assert (result.exit_code, (Home().path / name).read_text()) == (1, "mine")
    assert name in result.stderr and "not Unshill's" in result.stderr


@posix_only
def test_the_command_shown_works_in_a_new_terminal(tmp_path, monkeypatch, as_wheel):
    monkeypatch.setenv("UNSHILL_HOME", str(tmp_path / "Zoë's data"))
    about = json.loads((extension_folder.prepare(Home(), 9000) / "install-key.json").read_bytes())
    assert (about["port"], shlex.split(about["command"])[0].startswith("UNSHILL_HOME=")) == (9000, True)
    bare = {"PATH": os.defpath, "HOME": str(Path.home())}
    ran = subprocess.run(
        f"{about['command']} --version", shell=True, env=bare, capture_output=True, text=True
    )
    assert __version__ in ran.stdout


@posix_only
def test_the_command_is_short_once_it_is_linked_from_the_path(tmp_path, monkeypatch):
    monkeypatch.delenv("UNSHILL_HOME")
    script = Path(sys.executable).with_name("unshill")
    monkeypatch.setenv("PATH", str(script.parent))  # an activated environment
    assert command(Home()).endswith("/unshill")
    (tmp_path / "unshill").symlink_to(script)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert command(Home()) == "unshill"
