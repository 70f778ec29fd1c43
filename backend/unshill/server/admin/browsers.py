"""Pairing and revoking browsers."""

from typing import Any

from flask import Blueprint
from pydantic import BaseModel, Field

from unshill import __version__
from unshill.local.command import command
from unshill.local.extension_folder import install_key
from unshill.server.context import body, service
from unshill_scraper import SITES

blueprint = Blueprint("browsers", __name__)


class _NewBrowser(BaseModel):
    name: str = Field(default="Browser", max_length=100)


@blueprint.get("/browsers")
def paired() -> dict[str, Any]:
    access = service().access
    return {
        "browsers": [
            {"client": client, **browser.model_dump(), "last_heard": access.last_heard.get(client)}
            for client, browser in access.browsers.items()
        ],
        "folder": str(service().extension_folder),
        "optional_sites": [rules["name"] for rules in SITES.values() if rules["optional"]],
        "notice": access.notice,
        "version": __version__,
    }


@blueprint.post("/browsers")
def offer() -> dict[str, str | int]:
    running = service()
    made = running.access.offer(body(_NewBrowser).name, install_key(running.extension_folder))
    return made | {"command": command(running.home)}


@blueprint.delete("/browsers/<client>")
def revoke(client: str) -> dict[str, Any]:
    service().access.revoke(client)
    return {}
