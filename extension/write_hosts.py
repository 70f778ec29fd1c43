"""Writes the hosts of the scraper's required sites into the manifest: python extension/write_hosts.py"""

import copy
import json
from pathlib import Path
from typing import Any

from unshill_scraper import SITES

MANIFEST = Path(__file__).with_name("manifest.json")
BACKEND = "http://127.0.0.1/*"


def with_hosts(manifest: dict[str, Any]) -> dict[str, Any]:
    # The optional sites need no entry: the manifest lets the user allow any host.
    hosts = [match for site in SITES.values() if not site["optional"] for match in site["matches"]]
    written = copy.deepcopy(manifest)
    written["host_permissions"] = [BACKEND, *hosts]
    written["content_scripts"][1]["matches"] = hosts
    return written


if __name__ == "__main__":
    text = json.dumps(with_hosts(json.loads(MANIFEST.read_bytes())), indent=2)
    MANIFEST.write_text(text + "\n", encoding="utf-8", newline="\n")
