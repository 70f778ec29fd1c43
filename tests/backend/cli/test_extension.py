import json
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

from unshill import __version__
from unshill.cli import main
from unshill.local import extension_folder
from unshill.local.home import Home


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """The extension as a wheel holds it, with what a used checkout would add."""
    folder = shutil.copytree(extension_folder.SOURCE, tmp_path / "site-packages")
    (folder / "install-key.json").write_text('{"key": "the builder\'s own"}')
    for litter in (".DS_Store", "._relay.js", "relay.js~"):
        (folder / litter).write_text("litter")
    monkeypatch.setattr(extension_folder, "SOURCE", folder)
    monkeypatch.setattr(extension_folder, "_IN_WHEEL", folder)
    return folder


def extension(*options):
    return CliRunner().invoke(main, ["extension", *map(str, options)])


def test_shows_a_folder_that_is_ready_to_load(installed):
    assert f"  {Home().extension}\n" in extension().stdout
    assert (Home().extension / "manifest.json").read_bytes() == (installed / "manifest.json").read_bytes()
    assert len(extension_folder.install_key(Home().extension)) == 64


@pytest.mark.parametrize(
    ("store", "background", "own", "foreign"),
    [
        ("chrome", "service_worker", "minimum_chrome_version", "browser_specific_settings"),
        ("firefox", "scripts", "browser_specific_settings", "minimum_chrome_version"),
    ],
)
def test_each_store_gets_its_own_manifest_and_no_key(installed, store, background, own, foreign):
    path = Home().store_zips / f"unshill-{__version__}-{store}.zip"
    assert str(path) in extension().stdout
    with ZipFile(path) as archive:
        manifest, zipped = json.loads(archive.read("manifest.json")), set(archive.namelist())
    assert set(manifest["background"]) == {background, "type"}
    assert own in manifest and foreign not in manifest
    left_out = [
        file for file in installed.rglob("*.*") if file.relative_to(installed).as_posix() not in zipped
    ]
    assert {file.name for file in left_out if not file.name.endswith((".d.ts", ".py", ".pyc"))} == {
        "install-key.json",
        ".DS_Store",
        "._relay.js",
        "relay.js~",
    }


def test_an_upgrade_refreshes_the_copy_and_keeps_its_key(installed):
    copy = extension_folder.prepare(Home(), 8742)
    key, untouched = extension_folder.install_key(copy), (copy / "theme.css").stat().st_mtime_ns
    (installed / "manifest.json").write_text("newer")
    (installed / "relay.js").rename(installed / "shared" / "relay.js")
    assert extension_folder.prepare(Home(), 8742) == copy
    assert (copy / "manifest.json").read_text() == "newer"
    assert [path.parent.name for path in copy.rglob("relay.js")] == ["shared"]
    assert (extension_folder.install_key(copy), (copy / "theme.css").stat().st_mtime_ns) == (key, untouched)


def test_a_full_disk_leaves_the_copy_whole(installed, monkeypatch):
    copy = extension_folder.prepare(Home(), 8742)
    before = extension_folder.contents(copy)
    (installed / "manifest.json").write_text("newer")

    def full(_):
        raise OSError("No space left on device")

    monkeypatch.setattr("os.fsync", full)
    assert extension_folder.contents(extension_folder.prepare(Home(), 8742)) == before


def test_a_damaged_key_is_replaced(tmp_path):
    (tmp_path / "install-key.json").write_text("")
    key = extension_folder.install_key(tmp_path)
    assert (len(key), extension_folder.install_key(tmp_path)) == (64, key)


def test_snap_browsers_get_a_folder_that_is_not_hidden(tmp_path, monkeypatch):
    monkeypatch.delenv("UNSHILL_HOME")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / ".data")
    hidden = Home().extension
    (tmp_path / "snap").mkdir()
    assert Home().extension == tmp_path / "unshill-extension"
    hidden.mkdir(parents=True)
    extension_folder.install_key(hidden)
    assert Home().extension == hidden


def test_zips_that_cannot_be_written(installed):
    result = extension("--out", installed / "manifest.json" / "zips")
    assert result.exit_code == 1
    assert "manifest.json" in result.stderr and "cannot be written" in result.stderr
