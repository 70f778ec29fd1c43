import json
import re
import runpy

from tests.browser.shopper import EXTENSION
from unshill import __version__
from unshill.server.api import API_VERSION
from unshill_scraper import SITES

MANIFEST = json.loads((EXTENSION / "manifest.json").read_bytes())
MESSAGES = json.loads((EXTENSION / "_locales" / "en" / "messages.json").read_bytes())
with_hosts = runpy.run_path(str(EXTENSION / "write_hosts.py"))["with_hosts"]


def test_hosts_are_those_of_the_sites_folders():
    assert with_hosts(MANIFEST) == MANIFEST, "run: python extension/write_hosts.py"


def test_no_script_or_string_is_for_one_site():
    scripts = "".join(path.read_text(encoding="utf-8") for path in EXTENSION.rglob("*.js"))
    code = re.sub(r"(?m)// .*$|^ *\*.*$", "", scripts)
    assert re.findall("|".join(SITES), code + " ".join(MESSAGES), re.IGNORECASE) == []


def test_fewest_permissions():
    assert MANIFEST["permissions"] == ["activeTab", "contextMenus", "scripting", "storage"]
    scripted = [host for script in MANIFEST["content_scripts"] for host in script["matches"]]
    assert MANIFEST["host_permissions"] == scripted
    # One more required host, and an update would wait for the user's consent.
    assert {host.split(".")[1] for host in scripted[1:]} == {"amazon", "yelp"}
    assert MANIFEST["content_scripts"][0]["matches"] == ["http://127.0.0.1/*"]


def test_versions_agree_with_the_backend():
    assert MANIFEST["version"] == __version__
    assert f"const API = {API_VERSION};" in (EXTENSION / "background" / "backend.js").read_text(
        encoding="utf-8"
    )


def test_every_string_asked_for_exists_and_none_says_genuine():
    source = "".join(path.read_text(encoding="utf-8") for path in EXTENSION.rglob("*.js"))
    assert set(re.findall(r'say\("(\w+)"', source)) <= set(MESSAGES)
    assert len(MESSAGES["description"]["message"]) <= 132  # Chromium's limit
    assert "genuine" not in json.dumps(MESSAGES).lower()
