"""The signals' numbers: those set by judgement, and those that `unshill-train evidence fit` writes."""

import json
import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

from unshill.core.arrays import Floats

_Feature = TypeVar("_Feature", float, Floats)

FITTED_FOLDER = Path(__file__).with_name("fitted")

ASSUMED: dict[str, Any] = json.loads(Path(__file__).with_name("assumed.json").read_bytes())
FITTED: dict[str, Any] = json.loads((FITTED_FOLDER / "weights.json").read_bytes())
# How ordinary reviews are: the shares that use a chatbot, are brief, and so on.
BACKGROUND: dict[str, Any] = json.loads((FITTED_FOLDER / "background.json").read_bytes())


def linear(weights: Mapping[str, float], features: Mapping[str, _Feature]) -> _Feature:
    total: _Feature = sum(value * weights[name] for name, value in features.items())  # type: ignore[assignment]
    return total + weights["intercept"]


def trait_weight(trait: str) -> float:
    """For a review that has the trait, in a campaign that has it too."""
    lacking, usual = ASSUMED["campaigns"]["traits"][trait]["lacking"], BACKGROUND[trait]
    return math.log((1 - lacking) / usual)


def after_filter(log_odds: float) -> float:
    """Discounts a weight fitted on Yelp's filter: the reviews that a page shows have already passed it."""
    return log_odds * float(ASSUMED["filter_discount"])
