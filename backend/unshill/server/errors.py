"""Every failure leaves as {"error": {"code", "message"}}."""

from flask import Flask, request
from pydantic import ValidationError
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge, SecurityError

from unshill.learning.layer import LearningError
from unshill.models.detector import EngineError
from unshill.server.context import ApiError
from unshill.store.database import StoreError
from unshill_scraper import UnsupportedPage

_Reply = tuple[dict[str, dict[str, str]], int]


def _reply(status: int, code: str, message: str) -> _Reply:
    return {"error": {"code": code, "message": message}}, status


def _invalid(error: ValidationError) -> _Reply:
    first = error.errors(include_input=False)[0]
    where = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in first["loc"]).lstrip(".")
    message = f"{where or 'The body'}: {first['msg']}."
    if first["type"] in ("too_long", "string_too_long"):
        return _reply(413, "too_large", message)
    return _reply(400, "invalid", message)


def _http(error: HTTPException) -> _Reply:
    if isinstance(error, RequestEntityTooLarge):
        return _reply(413, "too_large", f"The limit is {(request.max_content_length or 0) // 2**20} MB.")
    if isinstance(error, SecurityError):
        return _reply(400, "host_refused", "Unshill answers only as 127.0.0.1 or localhost.")
    return _reply(error.code or 500, error.name.lower().replace(" ", "_"), error.description or error.name)


def register(app: Flask) -> None:
    handle = app.register_error_handler
    handle(ApiError, lambda error: _reply(error.status, error.code, str(error)))
    handle(ValidationError, _invalid)
    handle(HTTPException, _http)
    handle(UnsupportedPage, lambda error: _reply(422, "unsupported_page", str(error)))
    handle(EngineError, lambda error: _reply(409, "engine_unavailable", str(error)))
    handle(LearningError, lambda error: _reply(409, "learning_unavailable", str(error)))
    handle(StoreError, lambda error: _reply(409, "history_unavailable", str(error)))
    handle(OSError, lambda error: _reply(409, "file_unavailable", f"A file cannot be used: {error}."))
