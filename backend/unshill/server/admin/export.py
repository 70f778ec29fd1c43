"""The user's data, streamed as JSON or CSV."""

import csv
import io
import json
from collections.abc import Iterator
from functools import partial

from flask import Blueprint, Response

from unshill import __version__
from unshill.server.context import service
from unshill.server.service import Service
from unshill.store import dump, schema
from unshill.tables import csv_cell

blueprint = Blueprint("export", __name__)

_to_json = partial(json.dumps, ensure_ascii=False, default=str)


@blueprint.get("/export.json")
def everything() -> Response:
    return _streamed(_json(service()), "application/json")


@blueprint.get("/export.csv")
def reviews() -> Response:
    return _streamed(_csv(service()), "text/csv")


def _streamed(pieces: Iterator[str], mimetype: str) -> Response:
    with service().database.reading():  # once the stream has begun, it is too late to say what is wrong
        return Response(pieces, mimetype=mimetype)


def _json(running: Service) -> Iterator[str]:
    browsers = [browser.model_dump() for browser in running.access.browsers.values()]
    head = {"version": __version__, "settings": running.settings.model_dump(), "browsers": browsers}
    yield _to_json(head).removesuffix("}")
    for table in (schema.listings, schema.reviews, schema.corrections):
        yield f',\n"{table.name}": [\n'
        for number, rows in enumerate(dump.batches(running.database, table)):
            yield (",\n" if number else "") + ",\n".join(map(_to_json, rows))
        yield "]"
    yield "}\n"


def _csv(running: Service) -> Iterator[str]:
    # Without the byte-order mark, Excel shows accents wrongly.
    yield "\ufeff" + ",".join(dump.column_names(schema.reviews)) + "\r\n"
    for rows in dump.batches(running.database, schema.reviews):
        text = io.StringIO()
        csv.writer(text).writerows(map(csv_cell, row.values()) for row in rows)
        yield text.getvalue()
