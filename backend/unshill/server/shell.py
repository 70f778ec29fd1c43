"""The admin page's files, which hold no data, and its login."""

from flask import Blueprint, Response, abort, current_app, send_from_directory
from pydantic import BaseModel

from unshill.local.command import command
from unshill.local.extension_folder import SOURCE
from unshill.local.find_backend import serve_command
from unshill.server.context import ApiError, body, service

blueprint = Blueprint("shell", __name__)

# Only these: the extension's folder also holds its key.
_SHARED_WITH_EXTENSION = {"theme.css": "theme.css", "icon.svg": "icons/icon.svg"}
_SHARED_CODE = {
    *(f"shared/{module}.js" for module in ("dom", "passages", "strings", "verdict", "wording")),
    "_locales/en/messages.json",
}


class _Login(BaseModel):
    code: str


@blueprint.get("/")
def index() -> Response:
    return current_app.send_static_file("index.html")


@blueprint.get("/look/<any('theme.css', 'icon.svg'):name>")
def look(name: str) -> Response:
    return send_from_directory(SOURCE, _SHARED_WITH_EXTENSION[name])


@blueprint.get("/extension/<path:name>")
def shared_code(name: str) -> Response:
    return send_from_directory(SOURCE, name) if name in _SHARED_CODE else abort(404)


@blueprint.get("/commands")
def commands() -> dict[str, str]:
    """For a page that is logged out, or whose backend has stopped."""
    home = service().home
    return {"open": f"{command(home)} open", "serve": serve_command(home, service().access.port)}


@blueprint.post("/login")
def login() -> dict[str, str]:
    credential = service().access.redeem(body(_Login).code)
    if credential is None:
        raise ApiError(401, "link_spent", "That link has been used, or has expired.")
    service().home.remove_login_page()
    return {"credential": credential}
