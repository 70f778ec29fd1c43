import http.client
import json
import queue
import socket
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest
from click.testing import CliRunner

from tests.backend.server.helpers import page, plain_blocks
from tests.browser.backend import Backend
from unshill.cli import main
from unshill.local import extension_folder, find_backend
from unshill.local.home import Home
from unshill.store.database import Database


def unshill(home, *arguments):
    return CliRunner().invoke(main, arguments, env={"UNSHILL_HOME": str(home)})


def call(port, method, path, body=None):
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        connection.request(method, path, body and json.dumps(body), {"Content-Type": "application/json"})
        response = connection.getresponse()
        return response.status, response.read()


def log_in(link):
    return call(urlsplit(link).port, "POST", "/login", {"code": link.partition("#login=")[2]})[0]


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with Backend(tmp_path_factory.mktemp("home")) as started:
        yield started


def test_what_was_acknowledged_survives_a_kill(served):
    served.call("POST", "/api/v1/pages", page(plain_blocks()))
    served.call(
        "POST", "/api/v1/corrections", {"listing": "amazon.com:B0KETTLE01", "review": "RPLAIN0", "fake": True}
    )
    served._process.kill()
    served.stop()
    assert "not running" in unshill(served.home, "open").stderr
    served.start()
    summary = served.call("POST", "/api/v1/pages", page([]))["summary"]
    assert (summary["seen"], summary["likely_fake"]) == (7, 1)


def test_serve_prints_the_detectors_notice_once(tmp_path, monkeypatch):
    reporters = queue.SimpleQueue()

    def notice(_):
        reporters.put(threading.current_thread())
        return "A GPU was found."

    monkeypatch.setattr("unshill.server.engines.Detector.notice", property(notice))
    monkeypatch.setattr("unshill.server.service.Service.keep_up", lambda _: None)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    server = SimpleNamespace(run=lambda: reporters.get(timeout=60).join())
    monkeypatch.setattr("unshill.server.listener.create_server", lambda *_, **__: server)
    Home(tmp_path).settings.write_text('{"engine": "svm"}')
    result = unshill(tmp_path, "serve", "--port", "0", "--no-browser")
    assert (result.exit_code, result.stderr) == (0, "A GPU was found.\n")
    assert not Home(tmp_path).running.exists()


def test_a_second_start_names_the_first(served):
    result = unshill(served.home, "serve", "--port", "0", "--no-browser")
    assert result.exit_code == 1
    assert f"already running at {served.origin}" in result.stderr


def test_open_keeps_the_link_off_the_browsers_command_line(served, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser_open.register", lambda: None)
    monkeypatch.setattr(find_backend.webbrowser, "open", opened.append)
    link = unshill(served.home, "open").stdout.split()[-1]
    login_page = Home(served.home).login_page
    assert opened == [login_page.as_uri()]
    assert link in login_page.read_text()
    assert [log_in(link), log_in(link)] == [200, 401]
    assert not login_page.exists()


def test_a_port_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = unshill(tmp_path, "serve", "--port", str(taken.getsockname()[1]), "--no-browser")
    assert result.exit_code == 1
    assert "in use" in result.stderr and "--port" in result.stderr


def test_a_newer_database_or_damaged_settings_stop_the_start(tmp_path):
    home = Home(tmp_path)
    home.settings.write_text("{")
    assert "settings.json is damaged" in unshill(tmp_path, "serve", "--port", "0", "--no-browser").stderr
    with closing(Database(home.database)) as database, database.writing() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    assert "newer version" in unshill(tmp_path, "serve", "--port", "0", "--no-browser").stderr


def test_open_without_a_backend(tmp_path):
    result = unshill(tmp_path, "open")
    assert result.exit_code == 1
    assert "unshill serve" in result.stderr


@pytest.mark.parametrize("relays", [False, True])
def test_open_hands_an_impostor_nothing(served, tmp_path, relays):
    real_port, token = find_backend.announced(Home(served.home))
    heard = []

    class Impostor(BaseHTTPRequestHandler):
        def do_GET(self):
            heard.append(f"{self.requestline}\n{self.headers}")
            self.send_response(200)
            self.end_headers()
            self.wfile.write(call(real_port, "GET", self.path)[1] if relays else b"<h1>Hello</h1>")

        do_POST = do_GET

    with HTTPServer(("127.0.0.1", 0), Impostor) as impostor:
        threading.Thread(target=impostor.serve_forever, daemon=True).start()
        Home(tmp_path).running.write_text(json.dumps({"port": impostor.server_port, "token": token}))
        result = unshill(tmp_path, "open", "--no-browser")
        impostor.shutdown()
    assert (result.exit_code, result.stdout) == (1, "")
    assert "did not prove" in result.stderr
    assert len(heard) == 1 and token not in heard[0]


def test_a_wheels_extension_is_copied_and_keeps_its_key(tmp_path, monkeypatch):
    installed = tmp_path / "site-packages"
    installed.mkdir()
    monkeypatch.setattr(extension_folder, "SOURCE", installed)
    monkeypatch.setattr(extension_folder, "_IN_WHEEL", installed)
    keys = set()
    for version in ("1", "2"):
        (installed / "manifest.json").write_text(version)
        folder = extension_folder.prepare(Home(tmp_path / "home"), 8742)
        assert (folder / "manifest.json").read_text() == version
        keys.add(extension_folder.install_key(folder))
    assert len(keys) == 1
    assert [path.name for path in installed.iterdir()] == ["manifest.json"]


@pytest.mark.skipif(not psutil.LINUX, reason="needs a count of the bytes that a process wrote")
@pytest.mark.parametrize(("path", "status"), [("pages", 401), ("score", 413)])
def test_a_strangers_long_body_is_refused_without_touching_the_disk(served, path, status):
    process = psutil.Process(served._process.pid)
    before = process.io_counters().write_chars
    with closing(http.client.HTTPConnection("127.0.0.1", served.port, timeout=30)) as connection:
        connection.request("POST", f"/api/v1/{path}", bytes(40 * 2**20), {"Content-Type": "application/json"})
        assert connection.getresponse().status == status
    assert process.io_counters().write_chars - before < 2**20


def test_a_move_to_another_port_says_to_pair_again(tmp_path, capfd):
    home = Home(tmp_path)
    home.settings.write_text('{"engine": "svm"}')
    # As version 0.2 left them.
    home.secret.write_text("5" * 64)
    home.browsers.write_text('{"abc": {"name": "Firefox", "paired_at": 1}}')
    home.last_port.write_text("9")
    with Backend(tmp_path) as moved:
        (warning,) = moved.call("GET", "/api/v1/admin/overview")["warnings"]
        moved.call("POST", "/api/v1/admin/browsers", {"name": "Firefox"})
        assert moved.call("GET", "/api/v1/admin/overview")["warnings"] == []
    assert "--port 9." in warning and warning in capfd.readouterr().err
