"""Who may call the backend: the admin page, and the browsers paired with it.

Browsers are kept outside the database, so that badges still come when it cannot be opened.
"""

import hmac
import secrets
import threading
import time

from pydantic import BaseModel, TypeAdapter

from unshill.local.home import Home, write_private

ADMIN = "admin"
LINK_MINUTES = 15


class Browser(BaseModel):
    name: str
    paired_at: int
    port: int | None = None  # where its extension looks for the backend


_BROWSERS = TypeAdapter(dict[str, Browser])


def sign(key: str, message: str) -> str:
    return hmac.new(key.encode(), message.encode(), "sha256").hexdigest()


def proof(token: str, port: int, nonce: str) -> str:
    """Names the port, so that an impostor gains nothing by relaying the question to the real backend."""
    return sign(token, f"proof:{port}:{nonce}")


def paired_browsers(home: Home) -> dict[str, Browser]:
    return _BROWSERS.validate_json(home.browsers.read_bytes()) if home.browsers.exists() else {}


def moved_notice(browsers: dict[str, Browser], port: int) -> str | None:
    """Pairing again adds an entry, so each browser's latest one counts."""
    latest = {browser.name: browser.port or port for browser in browsers.values()}
    for name, paired_on in latest.items():
        if paired_on != port:
            return (
                f"{name} was paired on port {paired_on}, so it gets no badges from port {port}. "
                f"Pair it again under Set up, or start Unshill with --port {paired_on}."
            )
    return None


class Access:
    def __init__(self, home: Home, port: int) -> None:
        self.port = port
        self._file = home.browsers
        # Whoever listens on this port after us can read the admin page's storage, so its token dies with us.
        self._admin_token = secrets.token_hex(32)
        self._link_deadlines: dict[str, float] = {}
        self._lock = threading.Lock()
        self.browsers = paired_browsers(home)
        self.last_heard: dict[str, int] = {}
        self._secret = home.read_secret() or ""
        self._lost_pairings = bool(self.browsers and not self._secret)
        if self._lost_pairings:
            self._save({})  # their tokens were made from the secret
        if not self._secret:
            self._secret = secrets.token_hex(32)
            write_private(home.secret, self._secret)

    @property
    def notice(self) -> str | None:
        """Why browsers that were paired get no badges."""
        if self._lost_pairings and not self.browsers:
            return "The secret was lost, and every pairing with it. Pair your browsers again, under Set up."
        return moved_notice(self.browsers, self.port)

    def note_ports(self, last_port: int) -> None:
        """Version 0.2 did not note where a browser was paired."""
        if any(browser.port is None for browser in self.browsers.values()):
            self._save(
                {
                    client: browser.model_copy(update={"port": browser.port or last_port})
                    for client, browser in self.browsers.items()
                }
            )

    def token(self, client: str) -> str:
        return self._admin_token if client == ADMIN else sign(self._secret, f"token:{client}")

    def bearer(self, authorization: str) -> str | None:
        """The client behind the header `Bearer CLIENT.TOKEN`, if it is let in."""
        scheme, _, credential = authorization.partition(" ")
        client, _, token = credential.partition(".")
        if scheme.lower() != "bearer" or (client != ADMIN and client not in self.browsers):
            return None
        if not hmac.compare_digest(token.encode(), self.token(client).encode()):
            return None
        self.last_heard[client] = int(time.time())
        return client

    def new_link(self) -> str:
        code, now = secrets.token_urlsafe(32), time.time()
        with self._lock:
            live = {known: deadline for known, deadline in self._link_deadlines.items() if deadline > now}
            self._link_deadlines = live | {code: now + LINK_MINUTES * 60}
        # Browsers never send the fragment, so it reaches no log and no Referer.
        return f"http://127.0.0.1:{self.port}/#login={code}"

    def redeem(self, code: str) -> str | None:
        """The admin's credential, once per link."""
        with self._lock:
            deadline = self._link_deadlines.pop(code, 0)
        return f"{ADMIN}.{self._admin_token}" if deadline > time.time() else None

    def offer(self, name: str, install_key: str) -> dict[str, str | int]:
        """Admits a new browser, and returns what the admin page hands to its extension."""
        client = secrets.token_hex(16)
        with self._lock:
            self._save(
                self.browsers | {client: Browser(name=name, paired_at=int(time.time()), port=self.port)}
            )
        token = self.token(client)
        signature = sign(install_key, f"pair:{self.port}:{client}:{token}")
        return {"client": client, "token": token, "port": self.port, "signature": signature}

    def revoke(self, client: str) -> None:
        with self._lock:
            self._save({known: browser for known, browser in self.browsers.items() if known != client})

    def _save(self, browsers: dict[str, Browser]) -> None:
        write_private(self._file, _BROWSERS.dump_json(browsers, indent=2).decode())
        self.browsers = browsers
