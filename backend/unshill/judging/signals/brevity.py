"""A few words, or none. Many buyers are brief, so it counts only where a whole campaign is."""

import math
from bisect import bisect

from unshill.judging.evidence import Evidence, Findings, Sample
from unshill.judging.weights import ASSUMED, BACKGROUND

_RULES = ASSUMED["brevity"]
_BY_BAND = [
    Evidence(0, None, trait="brief", in_campaign=math.log(planted / usual))
    for planted, usual in zip(_RULES["planted"], BACKGROUND["brief"], strict=True)
]


def band(normalised: str) -> int:
    """By characters, because not every language puts spaces between words."""
    return bisect(_RULES["characters"], len(normalised))


def find(sample: Sample) -> Findings:
    if not any(sample.texts):
        return  # a table of ratings alone does not say what people wrote
    for index, text in enumerate(sample.texts):
        if (own := band(text)) < len(_BY_BAND) and sample.reviews[index].altered != "cut":
            yield index, _BY_BAND[own]
