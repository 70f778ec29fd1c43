"""Decides which texts are worth comparing. Two people who both wrote "Great product" copied nothing."""

import re
from collections.abc import Iterable, Mapping

from unshill.judging.evidence import Sample
from unshill.judging.signals.incentive import without_disclosure
from unshill.judging.weights import ASSUMED, RARITY
from unshill.judging.words import RAREST, split, stem

_RULES = ASSUMED["comparable"]
# Amazon turns a link to a product into its full name, in Title Case.
_PRODUCT_NAME = re.compile(r"(?<!\S)[A-Z]\S*(?: (?:[A-Z0-9&(-]\S*|(?:and|for|of|with)\b)){6,}")
_QUOTATION = re.compile(r'"[^"]*"')


def rarity_reaches(words: Iterable[str], least: float, rarity: Mapping[str, float] = RARITY) -> bool:
    """Whether the rarities of the distinct stems add up to this. Most reviews get there in one sentence."""
    total, seen = 0.0, set()
    for root in map(stem, words):
        if root not in seen:
            seen.add(root)
            total += rarity.get(root, RAREST)
            if total >= least:
                return True
    return False


def own_words(normalised: str, foreign: bool = False, rarity: Mapping[str, float] = RARITY) -> list[str]:
    """The words of a text, or none if several people could have come up with all of them."""
    text = without_disclosure(normalised)
    # Readers quote the same passages. A review that is all in quotation marks is no quotation.
    text = _QUOTATION.sub(lambda quote: quote[0] if len(quote[0]) > 0.9 * len(text) else "", text)
    # A review written all in capitals is no product name.
    words = split(_PRODUCT_NAME.sub(lambda run: run[0] if len(run[0]) > 0.9 * len(text) else "", text))
    # Any two essays on one subject share most of their rarer words, so only the openings are compared.
    del words[_RULES["most_words"] :]
    # Every foreign word looks rare, so there only length tells a stock phrase from a review.
    if len(words) < _RULES["foreign_words" if foreign else "words"]:
        return []
    return words if rarity_reaches(words[:60], _RULES["rarity"], rarity) else []


def comparable_texts(sample: Sample) -> dict[int, list[str]]:
    """One text for each author, since people may repeat themselves, and none that the site has altered."""
    if sample.comparable is None:
        by_author: dict[str | int, tuple[int, list[str]]] = {}
        for index, review in enumerate(sample.reviews):
            if not review.altered and (words := own_words(sample.texts[index], sample.is_foreign(index))):
                by_author.setdefault(review.reviewer or index, (index, words))
        sample.comparable = dict(by_author.values())
    return sample.comparable


def is_distinctive(words: Iterable[str]) -> bool:
    """Whether it would be odd for even two people to write this."""
    return rarity_reaches(words, _RULES["rarity_for_two"])
