import json
import posixpath
import re

from tests.browser.shopper import EXTENSION
from unshill import __version__
from unshill.server.api import API_VERSION
from unshill_scraper import SITES

MANIFEST = json.loads((EXTENSION / "manifest.json").read_bytes())
MESSAGES = json.loads((EXTENSION / "_locales" / "en" / "messages.json").read_bytes())


def test_hosts_agree_with_the_scrapers_sites():
    expected = []
    for name, site in SITES.items():
        endings = re.fullmatch(rf"\(\^\|\\\.\){name}\\\.\((.+)\)\$", site["host"])[1]
        expected += [f"https://*.{name}.{ending}/*" for ending in endings.replace("\\", "").split("|")]
    assert sorted(MANIFEST["content_scripts"][1]["matches"]) == sorted(expected)
    assert sorted(MANIFEST["web_accessible_resources"][0]["matches"]) == sorted(expected)


def test_fewest_permissions():
    assert MANIFEST["permissions"] == ["scripting", "storage"]
    scripted = [host for script in MANIFEST["content_scripts"] for host in script["matches"]]
    assert MANIFEST["host_permissions"] == scripted
    assert MANIFEST["content_scripts"][0]["matches"] == ["http://127.0.0.1/*"]


def test_the_loader_asks_for_every_module_that_pages_need():
    def imports(name):
        source = (EXTENSION / f"{name}.js").read_text(encoding="utf-8")
        paths = re.findall(r'^import .* from "(.+)\.js";', source, re.MULTILINE)
        return {name}.union(*(imports(posixpath.normpath(f"{name}/../{path}")) for path in paths))

    loader = (EXTENSION / "content" / "loader.js").read_text(encoding="utf-8")
    assert set(re.findall(r'^ +"(\w+/[\w-]+)",$', loader, re.MULTILINE)) == imports("content/main")


def test_versions_agree_with_the_backend():
    assert MANIFEST["version"] == __version__
    assert f"const API = {API_VERSION};" in (EXTENSION / "background" / "backend.js").read_text(
        encoding="utf-8"
    )


def test_every_string_asked_for_exists_and_none_says_genuine():
    source = "".join(path.read_text(encoding="utf-8") for path in EXTENSION.rglob("*.js"))
    assert set(re.findall(r'say\("(\w+)"', source)) <= set(MESSAGES)
    assert "genuine" not in json.dumps(MESSAGES).lower()
