"""The model card and the measured figures that ship with the weights."""

import json
from typing import Any

from unshill.models.detector import WEIGHTS
from unshill.models.other_languages import FOLDER


def card_text() -> str:
    cards = (WEIGHTS / "card.md", WEIGHTS / FOLDER / "card.md")
    return "\n".join(card.read_text(encoding="utf-8") for card in cards)


def figures() -> dict[str, Any]:
    measured: dict[str, Any] = json.loads((WEIGHTS / "figures.json").read_bytes())
    return measured
