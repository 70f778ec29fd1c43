"""The extension as each browser's store takes it."""

import json
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from unshill.local import extension_folder

# One manifest loads in both browsers, but a store may object to the other's keys: one at the top, and one
# under `background`.
_FOREIGN_KEYS = {
    "chrome": ("browser_specific_settings", "scripts"),
    "firefox": ("minimum_chrome_version", "service_worker"),
}


def write_zips(folder: Path) -> dict[str, Path]:
    folder.mkdir(parents=True, exist_ok=True)
    files = extension_folder.contents(extension_folder.SOURCE)
    written = {}
    for store, (key, background_key) in _FOREIGN_KEYS.items():
        manifest = json.loads(files["manifest.json"])
        del manifest[key], manifest["background"][background_key]
        written[store] = folder / f"unshill-{manifest['version']}-{store}.zip"
        with ZipFile(written[store], "w", ZIP_DEFLATED) as archive:
            for name, content in (files | {"manifest.json": json.dumps(manifest, indent=2).encode()}).items():
                archive.writestr(name, content)
    return written
