"""Uploading a file, watching it being judged, and fetching the result."""

from typing import Any

from flask import Blueprint, Response, request, send_file
from pydantic import BaseModel, Field

from unshill.core import limits
from unshill.server.context import ApiError, service
from unshill.tables import ReadOptions
from unshill.tables.columns import FIELDS
from unshill.tables.options import DateOrder, Format

blueprint = Blueprint("upload", __name__)


class _Options(BaseModel):
    format: Format | None = None
    encoding: str | None = None
    delimiter: str | None = Field(default=None, pattern=r'^[^ "\r\n]$')
    sheet: str | None = None
    date_order: DateOrder | None = None


def read_options() -> ReadOptions:
    columns = {field: name for field in FIELDS if (name := request.args.get(f"column_{field}"))}
    return ReadOptions(**_Options.model_validate(request.args.to_dict()).model_dump(), columns=columns)


@blueprint.post("/upload")
def start() -> dict[str, Any]:
    request.max_content_length = limits.UPLOAD_BYTES
    running, options = service(), read_options()
    running.uploads.start(request.args.get("name", ""), request.stream, options, running.settings.sensitivity)
    return status()


@blueprint.get("/upload")
def status() -> dict[str, Any]:
    return service().uploads.status


@blueprint.get("/upload/result")
def result() -> Response:
    if status()["state"] != "done":
        raise ApiError(404, "no_result", "There is no result to download. Upload the file again.")
    response = send_file(service().uploads.result, "text/csv", conditional=False)
    response.headers["Cache-Control"] = "no-store"
    return response


@blueprint.delete("/upload")
def discard() -> dict[str, Any]:
    service().uploads.discard()
    return status()
