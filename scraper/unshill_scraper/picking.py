"""JSON from a web page, any part of which may have any shape."""

import json
from collections.abc import Iterable, Mapping
from typing import Any


def decode(text: str) -> Any:
    try:
        # Shops paste review texts into JSON with their line breaks as they are.
        return json.loads(text, strict=False)
    except (ValueError, RecursionError):
        return None


def get(value: object, path: str) -> Any:
    for name in path.split("."):
        value = value.get(name) if isinstance(value, Mapping) else None
    return value


def pick(entry: object, paths: Iterable[str]) -> dict[str, Any]:
    picked: dict[str, Any] = {}
    for path in paths:
        if (value := get(entry, path)) is not None:
            *parents, name = path.split(".")
            target = picked
            for parent in parents:
                target = target.setdefault(parent, {})
            target[name] = value
    return picked
