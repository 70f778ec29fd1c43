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

import webbrowser_open  # type: ignore[import-untyped]

from unshill.local.access import ADMIN, Access, proof
from unshill.local.command import command
from unshill.local.home import Home, write_private

DEFAULT_PORT = 8742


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


def serve_command(home: Home, port: int) -> str:
    return f"{command(home)} serve" + ("" if port == DEFAULT_PORT else f" --port {port}")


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
            raise _not_running(home) from None
        except (OSError, http.client.HTTPException, ValueError, LookupError, TypeError):
            pass
    raise NotRunning(
        f"The program on port {port} did not prove that it is your Unshill, so it was sent nothing. "
        f"Start Unshill on another port, with `{command(home)} serve --port PORT`."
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
        webbrowser_open.register()  # or the file goes to whatever opens HTML files, which may be an editor
        return webbrowser.open(home.login_page.resolve().as_uri())
    return False


def _not_running(home: Home) -> NotRunning:
    return NotRunning(f"Unshill is not running. Start it with `{serve_command(home, last_port(home))}`.")


def _announcement(home: Home) -> dict[str, Any]:
    try:
        return dict(json.loads(home.running.read_bytes()))
    except (OSError, ValueError):
        raise _not_running(home) from None


def _call(connection: http.client.HTTPConnection, method: str, path: str, headers: dict[str, str]) -> Any:
    connection.request(method, path, headers=headers)
    return json.loads(connection.getresponse().read(2**16))
