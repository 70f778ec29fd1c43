"""A pasted review, judged by each engine. Nothing is stored."""

import dataclasses
from typing import Any

from flask import Blueprint

from unshill.analysis import Analyser
from unshill.models.detector import Engine, EngineError
from unshill.web.api import Row
from unshill.web.context import body, service

blueprint = Blueprint("check", __name__)

_COMPARED: tuple[Engine, ...] = ("svm", "transformer")


@blueprint.post("/check")
def check() -> dict[str, Any]:
    review = body(Row)
    return {"engines": [{"name": engine, **_opinion(engine, review)} for engine in _COMPARED]}


def _opinion(engine: Engine, review: Row) -> dict[str, Any]:
    try:
        analyser = Analyser(service().engines.alone(engine), service().settings.sensitivity)
        (judgement,) = analyser.judge_rows([review])
    except EngineError as error:
        return {"error": str(error)}
    return {"judgement": dataclasses.asdict(judgement)}
