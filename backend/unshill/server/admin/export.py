"""The user's data, streamed as JSON or CSV."""

import csv
import io
import json
from collections.abc import Iterator
from functools import lru_cache, partial

from flask import Blueprint, Response

from unshill import __version__
from unshill.server.context import service
from unshill.server.listings import Judged
from unshill.server.service import Service
from unshill.store import dump, schema
from unshill.tables import csv_cell

blueprint = Blueprint("export", __name__)

_to_json = partial(json.dumps, ensure_ascii=False, default=str)
_COLUMNS = [
    *dump.column_names(schema.reviews),
    *(
        "listing_name",
        "listing_url",
        "fake_probability",
        "ai_probability",
        "ai_written",
        "reasons",
        "correction",
    ),
]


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
    yield "\ufeff" + ",".join(_COLUMNS) + "\r\n"
    judge = lru_cache(maxsize=1)(running.listings.rejudge)  # the rows come listing by listing
    for rows in dump.batches(running.database, schema.reviews):
        text = io.StringIO()
        for row in rows:
            judged = judge(row["listing"])
            if judged and row["key"] in judged.judgements:  # else it was erased meanwhile
                cells = row | _findings(judged, row["key"])
                csv.writer(text).writerow(csv_cell(cells[name]) for name in _COLUMNS)
        yield text.getvalue()


def _findings(judged: Judged, key: str) -> dict[str, object]:
    judgement = judged.judgements[key]
    return {
        "listing_name": judged.record.listing.name,
        "listing_url": judged.record.listing.url,
        "verdict": judgement.verdict,
        "fake_probability": judgement.fake_probability,
        "ai_probability": judgement.ai_probability,
        "ai_written": judgement.ai_written,
        "reasons": " ".join(reason.text for reason in judgement.reasons),
        "correction": {True: "fake", False: "not fake", None: None}[judged.corrections.get(key)],
    }
