"""The installed commands, run outside the checkout. CI also runs this against the wheel alone, offline."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import urllib.request
from importlib.util import find_spec
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.backend.models.samples import OTHER_LANGUAGES
from tests.backend.server.helpers import ASSISTANT, block, page, plain_blocks
from tests.browser.backend import Backend
from unshill.local import extension_folder
from unshill.local.access import sign

ROOT = Path(__file__).parents[2]
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = tmp_path / "Zoë's 数据 100%"
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("UNSHILL_HOME", str(folder))
    return folder


def run(program, *arguments):
    command = [shutil.which(program, path=sysconfig.get_path("scripts")), *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, errors="replace")


def fetch(url, body=None, credential=""):
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {credential}"}
    request = urllib.request.Request(url, body and json.dumps(body).encode(), headers)
    with DIRECT.open(request, timeout=60) as reply:
        return reply.read().decode()


def test_serve_pair_and_judge_a_page(home):
    with Backend(home) as backend:
        folder = Path(backend.call("GET", "/api/v1/admin/browsers")["folder"])
        assert extension_folder.contents(folder) == extension_folder.contents(ROOT / "extension")
        offer = backend.call("POST", "/api/v1/admin/browsers", {"name": "Firefox"})
        key = json.loads((folder / "install-key.json").read_bytes())["key"]
        assert offer["signature"] == sign(key, "pair:{port}:{client}:{token}".format(**offer))

        sent = page([block("RASSISTANT", ASSISTANT), *plain_blocks()])
        answer = fetch(f"{backend.origin}/api/v1/pages", sent, "{client}.{token}".format(**offer))
        first, *others = json.loads(answer)["reviews"]
        assert (first["ai_written"], first["engine"][:11]) == (True, "transformer")
        assert {review["verdict"] for review in others} == {"no_signs"}
        assert backend.call("POST", "/api/v1/pages", page([]))["summary"]["seen"] == 8

        linked = re.findall(r'(?:src|href)="/?([^"#]+\.(?:js|css|svg))"', fetch(backend.origin))
        assert len(linked) > 2 and all(fetch(f"{backend.origin}/{path}") for path in linked)
        assert fetch(f"{backend.origin}/extension/_locales/en/messages.json")
        assert backend.call("GET", "/api/v1/admin/model")

        doctor = run("unshill", "doctor")
        assert doctor.returncode == 0, doctor.stdout + doctor.stderr
        assert f"running on port {backend.port}" in doctor.stdout and "Paired with Firefox" in doctor.stdout


def test_scan():
    url = "https://www.amazon.com/dp/B0DEMO0001"
    result = run("unshill", "scan", ROOT / "tests" / "browser" / "demo.html", "--url", url)
    assert "from a chatbot or a template" in result.stdout, result.stderr


def test_score():
    Path("reviews.csv").write_text(f'text,rating\n"{ASSISTANT}",5\n好 😀,1\n', encoding="utf-8")
    result = run("unshill", "score", "reviews.csv", "--json")
    first, second = map(json.loads, result.stdout.splitlines())
    assert (first["ai_written"], second["text"]) == (True, "好 😀")


def test_score_in_another_language():
    Path("reviews.json").write_text(json.dumps([{"text": OTHER_LANGUAGES["ja"][0]}]))
    judged = json.loads(run("unshill", "score", "reviews.json", "--json").stdout)
    assert (judged["language"], judged["ai_written"], judged["engine"]) == ("ja", True, "transformer")


def test_no_key_is_installed_or_zipped():
    assert run("unshill", "extension", "--out", "zips").returncode == 0
    names = [ZipFile(path).namelist() for path in Path("zips").iterdir()]
    assert len(names) == 2 and all("manifest.json" in n and "install-key.json" not in n for n in names)
    assert not (Path(extension_folder.__file__).parent / "extension" / "install-key.json").exists()


def test_no_library_starts_its_telemetry(tmp_path):
    """ONNX Runtime's would leave a device id and a queue of events in these folders."""
    folders = dict.fromkeys(("HOME", "LOCALAPPDATA", "TMPDIR"), str(tmp_path))
    bare = {name: os.environ[name] for name in ("SYSTEMROOT", "PATH") if name in os.environ}
    subprocess.run([sys.executable, "-c", "import unshill.models.on_cpu"], env=bare | folders, check=True)
    assert list(tmp_path.iterdir()) == []


def test_help_imports_no_command():
    script = "import sys, unshill.cli as c; c.main(['--help'], standalone_mode=False); print(*sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert "doctor" in printed and "unshill.cli." not in printed


def test_a_path_that_the_console_cannot_show(home):
    program = shutil.which("unshill", path=sysconfig.get_path("scripts"))
    printed = subprocess.check_output([program, "extension"], env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "Zoë's ?? 100%" in printed.decode("cp1252")


@pytest.mark.skipif(bool(find_spec("torch")), reason="the train extra is installed")
def test_training_names_the_extra_that_it_needs(tmp_path):
    result = run("unshill-train", "--data", tmp_path)
    assert result.returncode == 1
    assert "`train` extra" in result.stderr and "Traceback" not in result.stderr
