"""Retraining the personal layer, and going back to the shipped model."""

from typing import Any, BinaryIO, cast

from flask import Blueprint, request
from sqlalchemy import func, select

from unshill.core import limits
from unshill.learning import retrain
from unshill.learning.labels import read_labels
from unshill.server.admin.upload import read_options
from unshill.server.context import ApiError, service
from unshill.store.schema import corrections
from unshill.tables import TableError

blueprint = Blueprint("learning", __name__)


@blueprint.get("/learning")
def status() -> dict[str, Any]:
    running = service()
    working = running.learner.working  # first, so that a finished run's layer and report are the ones below
    detector, report = running.engines.detector, running.learner.report
    personal = detector if detector.has_layer else None
    with running.database.reading() as connection:
        corrected = connection.scalar(select(func.count()).select_from(corrections))
    return {
        "working": working,
        "has_layer": personal is not None,
        "unused_because": personal and personal.unused_because,
        "report": report and report.model_dump(),
        "corrections": corrected,
        "labels": len(retrain.kept_labels(running.home)),
    }


@blueprint.post("/learning")
def learn() -> dict[str, Any]:
    """With `name`, the body is a labelled file."""
    request.max_content_length = limits.UPLOAD_BYTES
    running, labels = service(), None
    if "name" in request.args:
        try:
            file = cast(BinaryIO, request.stream)
            labels = read_labels(file, read_options(), request.args.get("label_column"))
        except TableError as error:
            raise ApiError(422, "unreadable_file", str(error)) from error
    running.learner.learn(labels)
    return status()


@blueprint.delete("/learning")
def reset() -> dict[str, Any]:
    service().learner.reset()
    return status()
