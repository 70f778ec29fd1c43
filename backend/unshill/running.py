"""How the command line finds the running backend and opens its admin page."""

import hmac
import html
import http.client
import json
import secrets
import webbrowser
from contextlib import closing, suppress
from typing import Any

from unshill.access import ADMIN, Access, proof
from unshill.home import Home, write_private


class NotRunning(Exception):
    """The message is for the user."""


def announce(home: Home, access: Access) -> None:
    write_private(home.running, json.dumps({"port": access.port, "token": access.token(ADMIN)}))


def announced(home: Home) -> tuple[int, str]:
    """The port and the admin's token. A backend that was killed leaves them behind, both useless."""
    try:
        found = json.loads(home.running.read_bytes())
    except FileNotFoundError:
        raise NotRunning("Unshill is not running. Start it with `unshill serve`.") from None
    return found["port"], found["token"]


def request_link(home: Home) -> str:
    """A one-time link. The listener gets nothing but a nonce until it has proved to be ours."""
    port, token = announced(home)
    nonce = secrets.token_hex(16)
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=10)) as connection:
        try:
            health = _call(connection, "GET", f"/api/v1/health?client={ADMIN}&nonce={nonce}", {})
            if hmac.compare_digest(health["proof"], proof(token, port, nonce)):
                headers = {"Authorization": f"Bearer {ADMIN}.{token}"}
                return str(_call(connection, "POST", "/api/v1/admin-link", headers)["url"])
        except ConnectionRefusedError:
            raise NotRunning("Unshill is not running. Start it with `unshill serve`.") from None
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


def _call(connection: http.client.HTTPConnection, method: str, path: str, headers: dict[str, str]) -> Any:
    connection.request(method, path, headers=headers)
    return json.loads(connection.getresponse().read(2**16))
