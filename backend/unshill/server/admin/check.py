"""A pasted review's verdict, and what each engine and the user's own models say. Nothing is stored."""

import json
import os
import subprocess
import sys
from importlib.util import find_spec
from typing import Any

from flask import Blueprint

from unshill.judging.analysis import Analyser
from unshill.judging.rows import judge_rows
from unshill.models.detector import Engine, EngineError
from unshill.server.api import Row
from unshill.server.context import ApiError, body, service

blueprint = Blueprint("check", __name__)

_COMPARED: tuple[Engine, ...] = ("svm", "transformer")


@blueprint.post("/check")
def check() -> dict[str, Any]:
    """With the engine, sensitivity and personal layer that badges are made with."""
    running, review = service(), body(Row)
    (judgement,) = judge_rows(Analyser(running.engines.settled(), running.settings.sensitivity), [review])
    return {"judgement": judgement.as_dict()}


@blueprint.post("/check/engines")
def compare_engines() -> dict[str, Any]:
    review = body(Row)
    return {"engines": [{"name": engine, **_opinion(engine, review)} for engine in _COMPARED]}


@blueprint.get("/check/trained")
def can_ask_trained_models() -> dict[str, bool]:
    return {"available": find_spec("skops") is not None}


@blueprint.post("/check/trained")
def ask_trained_models() -> dict[str, Any]:
    """In a process of their own, so that their libraries and weights never stay in the backend's memory."""
    command = [sys.executable, "-P", "-m", "unshill_training", "ask", "--json", "-"]
    offline = os.environ | {"HF_HUB_OFFLINE": "1"}  # or each transformer would ask its hub for news
    text = body(Row).text.encode(errors="replace")
    answer = subprocess.run(command, input=text, env=offline, capture_output=True)
    if answer.returncode:
        cause = answer.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise ApiError(409, "training_unavailable", cause or "The trained models could not be run.")
    return {"models": json.loads(answer.stdout)}


def _opinion(engine: Engine, review: Row) -> dict[str, Any]:
    try:
        analyser = Analyser(service().engines.alone(engine), service().settings.sensitivity)
        (judgement,) = judge_rows(analyser, [review])
    except EngineError as error:
        return {"error": str(error)}
    return {"judgement": judgement.as_dict()}
