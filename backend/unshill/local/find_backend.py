"""How the command line finds the running backend and opens its admin page."""

import hmac
import html
import http.client
import json
import os
import secrets
import webbrowser
from contextlib import closing, suppress
from typing import Any

from unshill.local.access import ADMIN, Access, proof
from unshill.local.home import Home, write_private

DEFAULT_PORT = 8742
_NOT_RUNNING = "Unshill is not running. Start it with `unshill serve`."


class NotRunning(Exception):
    """The message is for the user."""


def announce(home: Home, access: Access) -> None:
    write_private(
        home.running, json.dumps({"port": access.port, "token": access.token(ADMIN), "pid": os.getpid()})
    )
    write_private(home.last_port, str(access.port))


def announced(home: Home) -> tuple[int, str]:
    """The port and the admin's token. A backend that was killed leaves them behind, both useless."""
    found = _announcement(home)
    return found["port"], found["token"]


def process_id(home: Home) -> int | None:
    return _announcement(home).get("pid")


def last_port(home: Home) -> int:
    """Where paired browsers look for the backend."""
    with suppress(OSError, ValueError):
        return int(home.last_port.read_bytes())
    return DEFAULT_PORT


def request_link(home: Home) -> str:
    return str(call_as_admin(home, "POST", "/api/v1/admin-link")["url"])


def call_as_admin(home: Home, method: str, path: str) -> Any:
    """The listener gets nothing but a nonce until it has proved to be ours."""
    port, token = announced(home)
    nonce = secrets.token_hex(16)
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=10)) as connection:
        try:
            health = _call(connection, "GET", f"/api/v1/health?client={ADMIN}&nonce={nonce}", {})
            if hmac.compare_digest(health["proof"], proof(token, port, nonce)):
                return _call(connection, method, path, {"Authorization": f"Bearer {ADMIN}.{token}"})
        except ConnectionRefusedError:
            raise NotRunning(_NOT_RUNNING) from None
        except (OSError, http.client.HTTPException, ValueError, LookupError, TypeError):
            pass
    raise NotRunning(
        f"The program on port {port} did not prove that it is your Unshill, so it was sent nothing. "
        "Start Unshill with `unshill serve --port PORT`, on another port."
    )


def open_in_browser(home: Home, link: str) -> bool:
    """Goes through a private file, because other accounts can read a browser's command line."""
    with suppress(OSError, webbrowser.Error):
        target = html.escape(link)
        write_private(
            home.login_page,
            f'<!doctype html><title>Unshill</title><meta http-equiv="refresh" content="0;url={target}">'
            f'<a href="{target}">Open Unshill</a>',
        )
        return webbrowser.open(home.login_page.as_uri())
    return False


def _announcement(home: Home) -> dict[str, Any]:
    try:
        return dict(json.loads(home.running.read_bytes()))
    except (OSError, ValueError):
        raise NotRunning(_NOT_RUNNING) from None


def _call(connection: http.client.HTTPConnection, method: str, path: str, headers: dict[str, str]) -> Any:
    connection.request(method, path, headers=headers)
    return json.loads(connection.getresponse().read(2**16))
