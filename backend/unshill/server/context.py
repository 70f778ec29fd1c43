"""What every view needs: the service, a validated body, and a way to refuse."""

import json
from typing import TypeVar

from flask import current_app, request
from pydantic import BaseModel
from werkzeug.exceptions import BadRequest

from unshill.server.service import Service

_Body = TypeVar("_Body", bound=BaseModel)


class ApiError(Exception):
    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(message)
        self.status, self.code = status, code


def service() -> Service:
    running: Service = current_app.extensions["unshill"]
    return running


def body(model: type[_Body]) -> _Body:
    if not request.is_json:
        raise ApiError(415, "not_json", "Send JSON, with Content-Type: application/json.")
    try:
        # JavaScript lets through half an emoji, which neither pydantic nor SQLite accepts.
        text = json.dumps(request.get_json(), ensure_ascii=False).encode(errors="replace")
    except (BadRequest, RecursionError) as error:
        raise ApiError(400, "bad_json", "The body is not valid JSON, or is nested too deeply.") from error
    return model.model_validate_json(text)
