"""Decides whether a request may go on, before any view sees it."""

import re

from flask import Response, request

from unshill.local.access import ADMIN
from unshill.server.context import ApiError, service

EXTENSION_ORIGIN = re.compile(r"(chrome|moz)-extension://[a-z0-9-]+\Z")
ADMIN_PREFIX = "/api/v1/admin"

# Listed by exception, so that a new view is closed unless someone opens it.
_OPEN_ENDPOINTS = {
    "api.health",
    "api.score",
    "shell.commands",
    "shell.index",
    "shell.login",
    "shell.look",
    "shell.shared_code",
    "static",
}

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"
)


def check_request() -> None:
    own_origin = f"http://{request.host}"  # Flask refuses a Host that is not in TRUSTED_HOSTS
    origin = request.headers.get("Origin")
    if origin not in (None, own_origin) and not EXTENSION_ORIGIN.match(origin or ""):
        raise ApiError(403, "origin_refused", "Web pages may not call Unshill.")
    if request.method == "OPTIONS" or request.endpoint in _OPEN_ENDPOINTS:
        return
    if request.endpoint is None and not request.path.startswith("/api/"):
        return  # on to its 404
    client = service().access.bearer(request.headers.get("Authorization", ""))
    if client is None:
        raise ApiError(
            401, "not_paired", "This needs a token. Run `unshill open` to log in or pair a browser."
        )
    if client != ADMIN and request.path.startswith(f"{ADMIN_PREFIX}/"):
        raise ApiError(403, "admin_only", "Only the admin page may do this.")


def add_headers(response: Response) -> Response:
    response.headers.update(
        {
            "Content-Security-Policy": _POLICY,
            "Cross-Origin-Opener-Policy": "same-origin",
            "Cross-Origin-Resource-Policy": "same-origin",
            "Referrer-Policy": "same-origin",
            "X-Content-Type-Options": "nosniff",
        }
    )
    # Otherwise erased history would live on in the browser's cache.
    response.headers.setdefault("Cache-Control", "no-store")
    return response
