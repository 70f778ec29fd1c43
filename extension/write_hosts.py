"""Writes the domains of the scraper's sites into the manifest: python extension/write_hosts.py"""

import copy
import json
from pathlib import Path
from typing import Any

from unshill_scraper import SITES

MANIFEST = Path(__file__).with_name("manifest.json")
BACKEND = "http://127.0.0.1/*"
# One more required host would make the browser switch the extension off at its next update, until the user
# agreed. So every other site is asked for when the user wants it.
GRANTED_AT_INSTALL = ("amazon", "yelp")


def with_hosts(manifest: dict[str, Any]) -> dict[str, Any]:
    hosts = [f"https://*.{domain}/*" for name in GRANTED_AT_INSTALL for domain in SITES[name]["domains"]]
    written = copy.deepcopy(manifest)
    written["host_permissions"] = [BACKEND, *hosts]
    written["content_scripts"][1]["matches"] = hosts
    written["web_accessible_resources"][0]["matches"] = hosts
    return written


if __name__ == "__main__":
    text = json.dumps(with_hosts(json.loads(MANIFEST.read_bytes())), indent=2)
    MANIFEST.write_text(text + "\n", encoding="utf-8", newline="\n")
