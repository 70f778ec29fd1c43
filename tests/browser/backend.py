"""The real backend, as a subprocess with a data folder of its own."""

import atexit
import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import time
import urllib.request
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from unshill.local.extension_folder import SOURCE
from unshill.local.home import KEY_FILE, Home
from unshill.store.database import Database
from unshill.store.erasure import erase_everything

# A backend leaves its port in the extension's folder. With a copy, that of the developer's own stays, and
# several runs of the tests can go side by side. A wheel's backend makes its own copy.
_FOLDER = TemporaryDirectory(prefix="unshill-tests-")
EXTENSION = shutil.copytree(SOURCE, Path(_FOLDER.name, "extension"), ignore=shutil.ignore_patterns(KEY_FILE))
atexit.register(_FOLDER.cleanup)

_MAIN = f"""import pathlib, unshill.local.extension_folder as folder
if folder.SOURCE != folder._IN_WHEEL: folder.SOURCE = pathlib.Path({str(EXTENSION)!r})
from unshill.cli import main; main()"""
# Holds the transformer back until a line comes on standard input.
_SLOW_TRANSFORMER = """import onnxruntime
load = onnxruntime.InferenceSession
onnxruntime.InferenceSession = lambda *arguments, **options: (input(), load(*arguments, **options))[1]
"""
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def eventually(check, seconds=30):
    """The first truthy result of `check`."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.05)
    return result


class Backend:
    def __init__(self, home):
        self.home = home
        self.port = 0

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    @property
    def origin(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        """On a free port the first time, and on the same one after that. Returns once verdicts are final."""
        self._launch(_MAIN)
        self._wait_until_loaded()

    @contextmanager
    def still_loading(self):
        """Restarts, with a transformer that loads only once the block ends."""
        self.stop()
        self._launch(_SLOW_TRANSFORMER + _MAIN)
        try:
            yield
        finally:
            print(file=self._process.stdin, flush=True)
            self._wait_until_loaded()

    def _launch(self, program):
        self._process = subprocess.Popen(
            [sys.executable, "-c", program, "serve", "--no-browser", "--port", str(self.port)],
            env=os.environ | {"UNSHILL_HOME": str(self.home), "PYTHONUNBUFFERED": "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        links = (re.search(r"127\.0\.0\.1:(\d+)/#login=(\S+)", line) for line in self._process.stdout)
        link = next(filter(None, links), None)
        assert link, "the backend ended without printing its link"
        self.port = int(link[1])
        self._token = ""
        self._token = self.call("POST", "/login", {"code": link[2]})["credential"]

    def _wait_until_loaded(self):
        eventually(lambda: not self.call("GET", "/api/v1/health")["loading"], 120)

    def stop(self):
        self._process.terminate()
        self._process.communicate(timeout=30)

    def call(self, method, path, body=None):
        """A call with the admin page's rights."""
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": "application/json"}
        data = None if body is None else json.dumps(body).encode()
        with _DIRECT.open(
            urllib.request.Request(self.origin + path, data, headers, method=method), timeout=60
        ) as reply:
            return json.load(reply)

    def login_link(self):
        return self.call("POST", "/api/v1/admin-link", {})["url"]

    def erase_history(self):
        with closing(Database(Home(self.home).database)) as database, database.writing() as connection:
            erase_everything(connection)

    def stored(self):
        """Every row in the database, as text."""
        with closing(sqlite3.connect(Home(self.home).database)) as database:
            tables = database.execute("SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE TABLE%'")
            return str({name: database.execute(f"SELECT * FROM {name}").fetchall() for (name,) in tables})
