import os
import plistlib
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.backend.server.helpers import Backend
from tests.browser.backend import eventually
from unshill.cli import main
from unshill.local import find_backend, login_entry
from unshill.local.home import Home
from unshill.local.login_entry import macos

AWKWARD = "Zoë's 数据 (old) & #2; ~"


@pytest.fixture(autouse=True)
def account(tmp_path, monkeypatch):
    """No test touches the developer's own login."""
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr("platformdirs.user_config_path", lambda: tmp_path / ".config")
    monkeypatch.setenv("UNSHILL_HOME", str(tmp_path / AWKWARD))
    if sys.platform == "win32":
        monkeypatch.setattr("unshill.local.login_entry.windows_registry._RUN", r"Software\Unshill tests")
    return tmp_path


def switch(*arguments):
    return CliRunner().invoke(main, ["autostart", *map(str, arguments)])


def what_a_login_runs(account):
    if sys.platform == "win32":
        import winreg

        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, r"Software\Unshill tests") as key:
            return winreg.QueryValueEx(key, "Unshill")[0]
    if sys.platform == "darwin":
        return launch_agent(account)["ProgramArguments"]
    gio = shutil.which("gio") or pytest.skip("gio, GNOME's launcher, is not on PATH")
    return [gio, "launch", account / ".config" / "autostart" / "unshill.desktop"]


def launch_agent(account):
    return plistlib.loads((account / "Library" / "LaunchAgents" / "local.unshill.plist").read_bytes())


def test_the_entry_starts_the_backend_with_its_folder_and_port(account, monkeypatch):
    home = Home()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    assert switch("on", "--port", port).exit_code == 0
    monkeypatch.setenv("UNSHILL_HOME", str(account / "another"))
    (account / "click.py").write_text("raise SystemExit")
    login = subprocess.Popen(what_a_login_runs(account), cwd=account)
    try:
        eventually(lambda: home.autostart_log.exists() and b"#login=" in home.autostart_log.read_bytes(), 120)
        assert find_backend.request_link(home).startswith(f"http://127.0.0.1:{port}/")
    finally:
        with suppress(find_backend.NotRunning):
            os.kill(find_backend.process_id(home), signal.SIGTERM)
        login.wait(60)
    assert find_backend.last_port(home) == port


def test_on_twice_then_off_twice():
    assert [switch("on").exit_code, switch("on").exit_code] == [0, 0]
    assert "no longer starts" in switch("off").stdout
    assert "off already" in switch("off").stdout


def test_set_up_switches_it_with_one_call_and_knows_an_entry_for_another_port(account):
    backend = Backend(account, engine="svm")
    assert backend.ok("GET", "admin/autostart") == {"on": False}
    assert backend.ok("PUT", "admin/autostart", {"on": True}) == {"on": True}
    assert not login_entry.is_on(backend.home, 9000)
    assert backend.ok("PUT", "admin/autostart", {"on": False}) == {"on": False}
    backend.service.close()


def test_the_microsoft_stores_python_is_refused(monkeypatch):
    store = (
        r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.12_3.12.2800.0_x64__qbz5n2kfra8p0"
    )
    monkeypatch.setattr(sys, "base_prefix", store)
    result = switch("on")
    assert (result.exit_code, "Microsoft Store" in result.stderr) == (1, True)


def test_the_launch_agent_has_the_port_last_used(account, monkeypatch):
    monkeypatch.setattr(login_entry, "_system", macos)
    home = Home()
    home.prepare()
    home.last_port.write_text("9123")
    switch("on")
    agent = launch_agent(account)
    assert (agent["Label"], agent["RunAtLoad"]) == ("local.unshill", True)
    assert agent["ProgramArguments"][-2:] == ["9123", str(home.path)]
    switch("off")
    assert not list(account.rglob("*.plist"))


def test_an_entry_that_cannot_be_written(account, monkeypatch):
    monkeypatch.setattr(login_entry, "_system", macos)
    (account / "Library").write_text("")
    result = switch("on")
    assert result.exit_code == 1
    assert "not turned on" in result.stderr and "Library" in result.stderr


@pytest.mark.skipif(sys.platform in ("win32", "darwin"), reason="only XDG desktops have this limit")
def test_a_path_that_desktops_misread(account, monkeypatch):
    monkeypatch.setenv("UNSHILL_HOME", str(account / "100%"))
    assert "with '%' in it" in switch("on").stderr
    assert not list(account.rglob("*.desktop"))


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has this limit")
def test_a_command_too_long_for_windows(account, monkeypatch):
    monkeypatch.setenv("UNSHILL_HOME", str(account / ("long" * 50)))
    assert "shorter path" in switch("on").stderr
