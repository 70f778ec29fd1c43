"""Starting at login, from the Set up view."""

from flask import Blueprint
from pydantic import BaseModel

from unshill.local import login_entry
from unshill.server.context import ApiError, body, service

blueprint = Blueprint("autostart", __name__)


class _Wish(BaseModel):
    on: bool


@blueprint.get("/autostart")
def show() -> dict[str, bool]:
    return {"on": login_entry.is_on(service().home, service().access.port)}


@blueprint.put("/autostart")
def switch() -> dict[str, bool]:
    try:
        if body(_Wish).on:
            login_entry.turn_on(service().home, service().access.port)
        else:
            login_entry.turn_off()
    except OSError as error:
        raise ApiError(
            409, "autostart_unavailable", f"Starting at login was not changed: {error}."
        ) from error
    return show()
