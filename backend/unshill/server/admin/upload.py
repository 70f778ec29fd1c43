"""Uploading a file, watching it being judged, and fetching the result."""

from typing import Any

from flask import Blueprint, Response, request
from pydantic import BaseModel, Field

from unshill.core import limits
from unshill.server.context import ApiError, service
from unshill.server.upload_results import UploadResult
from unshill.tables import ReadOptions
from unshill.tables.cases import case_of_listing
from unshill.tables.names import FIELDS
from unshill.tables.options import DateOrder, Format

blueprint = Blueprint("upload", __name__)


class _Options(BaseModel):
    format: Format | None = None
    encoding: str | None = None
    delimiter: str | None = Field(default=None, pattern=r'^[^ "\r\n]$')
    sheet: str | None = None
    date_order: DateOrder | None = None
    rating_scale: int | None = Field(default=None, ge=2, le=100)
    one_item: bool = False


def read_options() -> ReadOptions:
    columns = {field: name for field in FIELDS if (name := request.args.get(f"column_{field}")) is not None}
    return ReadOptions(**_Options.model_validate(request.args.to_dict()).model_dump(), columns=columns)


@blueprint.post("/upload")
def start() -> dict[str, Any]:
    """With `preview`, a table is only read, and waits to be judged."""
    request.max_content_length = limits.UPLOAD_BYTES
    running, name = service(), request.args.get("name", "")
    running.uploads.start(
        name,
        request.stream,
        read_options(),
        running.settings.sensitivity,
        look_first="preview" in request.args,
    )
    return status()


@blueprint.patch("/upload")
def resume() -> dict[str, Any]:
    running = service()
    if not running.uploads.resume(
        read_options(), running.settings.sensitivity, look_first="preview" in request.args
    ):
        raise ApiError(404, "no_upload", "The file is no longer here. Choose it again.")
    return status()


@blueprint.get("/upload")
def status() -> dict[str, Any]:
    return service().uploads.status


@blueprint.delete("/upload")
def cancel() -> dict[str, Any]:
    service().uploads.cancel()
    return status()


@blueprint.delete("/upload/result")
def discard() -> dict[str, Any]:
    service().uploads.discard_result()
    return status()


@blueprint.get("/upload/result")
def result() -> Response:
    finished = _finished()
    response = _download(finished.chunks(), "application/octet-stream")
    response.content_length = finished.size
    return response


@blueprint.get("/upload/reviews")
def reviews() -> dict[str, Any]:
    case = _finished().case(_rank())
    return {key: getattr(case, key) for key in ("name", "summary", "listing", "reviews", "total")}


@blueprint.get("/upload/report")
def report() -> Response:
    return _download(_finished().report(_rank()).encode(errors="replace"), "text/html")


@blueprint.get("/listing/report")
def listing_report() -> Response:
    from unshill.tables.report import report_on_cases

    judged = service().listings.rejudge(request.args["id"])
    if judged is None:
        raise ApiError(404, "unknown_listing", "That listing is not in the history.")
    pairs = ((review, judged.judgements[key]) for key, review in judged.record.reviews.items())
    case = case_of_listing(judged.record.listing, pairs, judged.summary)
    return _download(report_on_cases([case]).encode(errors="replace"), "text/html")


def _finished() -> UploadResult:
    if not (finished := service().uploads.result):
        raise ApiError(404, "no_result", "There is no result. Upload the file again.")
    return finished


def _rank() -> int | None:
    rank = request.args.get("rank", type=int)
    if rank is not None and not 0 <= rank < _finished().status["item_count"]:
        raise ApiError(404, "unknown_item", "The result has no such item.")
    return rank


def _download(content: Any, mimetype: str) -> Response:
    return Response(
        content, mimetype=mimetype, headers={"Cache-Control": "no-store", "Content-Disposition": "attachment"}
    )
