"""The same text, posted as separate reviews elsewhere in the user's history or file."""

from unshill.core.reviews import reason
from unshill.judging.copying.comparable import is_distinctive, own_words
from unshill.judging.evidence import Evidence, Findings, Sample
from unshill.judging.weights import ASSUMED

_RULES = ASSUMED["reposted"]


def find(sample: Sample) -> Findings:
    for index, (ring, others) in sample.elsewhere.copies.items():
        if sample.reviews[index].altered:
            continue
        language = sample.language(index)
        words = own_words(sample.text_for(index, language), language)
        if not words:
            continue
        # A plain text takes one more match. So does an unknown author, since honest buyers repost a review
        # on a sibling product.
        counted = others - (not is_distinctive(words, language)) - (sample.reviews[index].reviewer is None)
        told = reason("reposted", "against", ring, others=others)
        if counted > 0:
            enough = _RULES["conclusive_from"]
            weight = _RULES["weight"] + _RULES["each_further"] * (min(counted, enough) - 1)
            yield index, Evidence(weight, told, "copying", conclusive=counted >= enough)
        elif counted == 0:
            yield index, Evidence(_RULES["doubtful"], told)
