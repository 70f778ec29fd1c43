"""An unusual turn of phrase that several reviews of one listing use word for word, as if from a script."""

from collections import Counter
from itertools import chain

from unshill.core.languages import Language
from unshill.core.reviews import reason
from unshill.judging.copying.comparable import comparable_texts, rarity_reaches
from unshill.judging.copying.rings import join_rings
from unshill.judging.evidence import Evidence, Findings, Sample
from unshill.judging.weights import ASSUMED
from unshill.judging.words import RAREST, Phrase, passages, phrases, stem

_RULES = ASSUMED["shared_phrases"]
_EVERYDAY = 2.5  # the rarity of "my", "was" or "like" is below this


def _is_unusual(phrase: Phrase, language: Language) -> bool:
    # People quote the name of a product or a dish. That is rare too, but lacks a sentence's everyday words.
    everyday = sum(
        language.rarity.get(stem(word), RAREST) < _EVERYDAY
        for word in phrase
        if word not in language.words_in_names
    )
    return everyday >= len(phrase) // 4 and rarity_reaches(phrase, _RULES["rarity"], language.rarity)


def _shared(
    texts: dict[int, list[str]], language: Language, length: int, users: int
) -> dict[int, set[Phrase]]:
    """For each text that has any, the unusual phrases of this length that so many texts use."""
    hashes = {index: list(set(map(hash, phrases(words, length)))) for index, words in texts.items()}
    common = {key for key, count in Counter(chain.from_iterable(hashes.values())).items() if count >= users}
    found = {
        index: {
            phrase
            for phrase in phrases(words, length)
            if hash(phrase) in common and _is_unusual(phrase, language)
        }
        for index, words in texts.items()
        if not common.isdisjoint(hashes[index])
    }
    return {index: shared for index, shared in found.items() if shared}


def find(sample: Sample) -> Findings:
    if len(sample.reviews) < 2:
        return
    for language, texts in comparable_texts(sample).items():
        if language:
            yield from _among(sample, texts, language)


def _among(sample: Sample, texts: dict[int, list[str]], language: Language) -> Findings:
    echoes = _shared(texts, language, _RULES["words"], 2)
    scripted = _shared(
        {index: texts[index] for index in echoes}, language, _RULES["ring_words"], _RULES["ring_size"]
    )
    rings = join_rings(
        [index for index in scripted if phrase in scripted[index]]
        for phrase in set().union(*scripted.values())
    )
    for index, shared in echoes.items():
        highlights = passages(sample.reviews[index].text, scripted.get(index, shared))
        if ring := rings.get(index):
            told = reason(
                "scripted_phrase", "against", sample.group_id("ring", ring[0]), others=len(ring) - 1
            )
            yield index, Evidence(_RULES["ring_weight"], told, "copying", highlights=highlights)
        else:
            yield index, Evidence(_RULES["weight"], reason("shared_phrase", "against"), highlights=highlights)
