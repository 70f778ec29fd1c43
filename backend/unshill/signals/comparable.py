"""Decides which texts are worth comparing. Two people who both wrote "Great product" copied nothing."""

import re
from collections.abc import Iterable, Mapping

from unshill.signals.evidence import Sample
from unshill.signals.incentive import without_disclosure
from unshill.signals.weights import ASSUMED, RARITY
from unshill.signals.words import RAREST, split, stem

COPYING = "copying"

_RULES = ASSUMED["comparable"]
# Amazon turns a link to a product into its full name, in Title Case.
_PRODUCT_NAME = re.compile(r"(?<!\S)[A-Z]\S*(?: (?:[A-Z0-9&(-]\S*|(?:and|for|of|with)\b)){6,}")


def total_rarity(words: Iterable[str], rarity: Mapping[str, float] = RARITY) -> float:
    return sum(rarity.get(root, RAREST) for root in set(map(stem, words)))


def own_words(normalised: str, foreign: bool = False, rarity: Mapping[str, float] = RARITY) -> list[str]:
    """The words of a text, or none if several people could have come up with all of them."""
    text = without_disclosure(normalised)
    # A review written all in capitals is no product name.
    words = split(_PRODUCT_NAME.sub(lambda run: run[0] if len(run[0]) > 0.9 * len(text) else "", text))
    # Every foreign word looks rare, so there only length tells a stock phrase from a review.
    if len(words) < _RULES["foreign_words" if foreign else "words"]:
        return []
    return words if total_rarity(words[:60], rarity) >= _RULES["rarity"] else []


def comparable_texts(sample: Sample) -> dict[int, list[str]]:
    texts = ((index, own_words(text, sample.is_foreign(index))) for index, text in enumerate(sample.texts))
    return {index: words for index, words in texts if words}


def is_distinctive(words: Iterable[str]) -> bool:
    """Whether it would be odd for even two people to write this."""
    return bool(total_rarity(words) >= _RULES["rarity_for_two"])
