"""The model card and the measured figures that ship with the weights."""

import json
from typing import Any

from unshill.models.detector import WEIGHTS


def card_text() -> str:
    return (WEIGHTS / "card.md").read_text(encoding="utf-8")


def figures() -> dict[str, Any]:
    measured: dict[str, Any] = json.loads((WEIGHTS / "figures.json").read_bytes())
    return measured
