"""Decides which texts are worth comparing. Two people who both wrote "Great product" copied nothing."""

import re
from collections.abc import Iterable, Mapping

from unshill.core.languages import ENGLISH, LANGUAGES, Language
from unshill.core.text import normalise, tidy
from unshill.judging.evidence import Sample
from unshill.judging.signals.incentive import without_disclosure
from unshill.judging.weights import ASSUMED
from unshill.judging.words import RAREST, spaced, split, stem, words_of

_RULES = ASSUMED["comparable"]
# Amazon turns a link to a product into its full name, in Title Case.
_PRODUCT_NAME = re.compile(r"(?<!\S)[A-Z]\S*(?: (?:[A-Z0-9&(-]\S*|(?:and|for|of|with)\b)){6,}")
_QUOTATION = re.compile(r'"[^"]*"')
_PLAINLY_ENGLISH = 0.35  # the share of a text's words that are its function words


def rarity_of(language: Language | None) -> Mapping[str, float]:
    """Where a language has no table, names and loan words are all that another one can tell."""
    return (language or ENGLISH).rarity


def rarity_reaches(words: Iterable[str], least: float, rarity: Mapping[str, float]) -> bool:
    """Whether the rarities of the distinct stems add up to this. Most reviews get there in one sentence."""
    total, seen = 0.0, set()
    for root in map(stem, words):
        if root not in seen:
            seen.add(root)
            total += rarity.get(root, RAREST)
            if total >= least:
                return True
    return False


def own_words(
    text: str, language: Language | None = ENGLISH, rarity: Mapping[str, float] | None = None
) -> list[str]:
    """The words of a text, or none if several people could have come up with all of them.

    `text` is normalised for English, and tidied for any other language.
    """
    text = without_disclosure(text, language or ENGLISH)
    if language is not ENGLISH:
        text = normalise(spaced(text.replace("「", '"').replace("」", '"')))
    # Readers quote the same passages. A review that is all in quotation marks is no quotation.
    text = _QUOTATION.sub(lambda quote: quote[0] if len(quote[0]) > 0.9 * len(text) else "", text)
    # A review written all in capitals is no product name.
    words = split(_PRODUCT_NAME.sub(lambda run: run[0] if len(run[0]) > 0.9 * len(text) else "", text))
    # Any two essays on one subject share most of their rarer words, so only the openings are compared.
    del words[_RULES["most_words"] :]
    # Without a table every word looks rare, so only length tells a stock phrase from a review.
    if len(words) < _RULES["words" if language else "foreign_words"]:
        return []
    return words if rarity_reaches(words[:60], _RULES["rarity"], rarity or rarity_of(language)) else []


def language_by_words(written: str) -> Language:
    """A guess by function words, for where the text model has not named the language."""
    words = split(written) if written.isascii() else words_of(written)
    if sum(map(ENGLISH.function_words.__contains__, words)) >= _PLAINLY_ENGLISH * len(words):
        return ENGLISH
    return max(LANGUAGES.values(), key=lambda language: len(language.function_words.intersection(words)))


def unread_words(written: str) -> tuple[list[str], Language]:
    """`own_words` of a text that the model has not read, and the language that it seems to be in."""
    language = language_by_words(written)
    return own_words(normalise(written) if language is ENGLISH else tidy(written), language), language


def comparable_texts(sample: Sample) -> dict[Language | None, dict[int, list[str]]]:
    """By language: one text for each author, since people may repeat themselves, and none that is altered."""
    if sample.comparable is None:
        sample.comparable = {}
        authors: set[str | int] = set()
        for index, review in enumerate(sample.reviews):
            if review.altered or (author := review.reviewer or index) in authors:
                continue
            language = sample.language(index)
            if words := own_words(sample.text_for(index, language), language):
                authors.add(author)
                sample.comparable.setdefault(language, {})[index] = words
    return sample.comparable


def is_distinctive(words: Iterable[str], language: Language | None = ENGLISH) -> bool:
    """Whether it would be odd for even two people to write this."""
    return rarity_reaches(words, _RULES["rarity_for_two"], rarity_of(language))
