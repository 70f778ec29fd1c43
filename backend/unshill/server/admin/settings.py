"""Settings, and erasing the history."""

from typing import Any

from flask import Blueprint
from pydantic import RootModel

from unshill.server.admin.model import levels_of
from unshill.server.context import body, service

blueprint = Blueprint("settings", __name__)


@blueprint.get("/settings")
def show() -> dict[str, Any]:
    running = service()
    return running.settings.model_dump() | {
        "levels": levels_of(running.settings.engine),
        "folder": str(running.home.path.resolve()),
    }


@blueprint.patch("/settings")
def change() -> dict[str, Any]:
    service().change_settings(body(RootModel[dict[str, object]]).root)
    return show()


@blueprint.delete("/history")
def erase_everything() -> dict[str, Any]:
    service().erase_everything()
    return {}
