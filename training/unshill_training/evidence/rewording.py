"""Rewords a review as someone posting it several times might. Used to fit and to test the copy signal."""

import random
import re

# The share of words swapped or left out, and of clauses dropped or added.
STRENGTHS = {"light": 0.1, "medium": 0.2, "heavy": 0.35}

_SYNONYM_SETS = """
great excellent fantastic superb wonderful awesome amazing|good fine decent solid nice
bad poor awful terrible|very really extremely quite super|love adore like enjoy|buy purchase order get
bought purchased ordered got|product item thing unit|works performs functions|easy simple straightforward
fast quick speedy rapid|but though yet|small little tiny compact|big large huge|price cost
cheap inexpensive affordable|recommend suggest|use employ try|used tried tested
place spot restaurant joint|food meal cooking|tasty delicious yummy|friendly kind welcoming
staff team crew|happy pleased satisfied glad|also too additionally|because since as|sound tone|made built
strong sturdy tough durable|problem issue trouble|think believe feel|just simply only
definitely certainly surely|the this that|and plus|is seems|was seemed|so thus|about around|need require
want wish|many lots several
"""
_SYNONYMS = {
    word: [other for other in group.split() if other != word]
    for group in re.split(r"[|\n]", _SYNONYM_SETS)
    for word in group.split()
}
_CLAUSE_END = re.compile(r"(?<=[.!?,;]) ")


def reword(text: str, strength: float, donor: str, rng: random.Random) -> str:
    """`donor` is an unrelated review. It lends added clauses, and words to stand in for unknown synonyms."""
    clauses = _CLAUSE_END.split(text)
    for _ in range(int(len(clauses) * strength / 2 + rng.random())):
        if len(clauses) > 3:
            clauses.pop(rng.randrange(len(clauses)))
    for _ in range(int(len(clauses) * strength / 2 + rng.random())):
        clauses.append(" ".join(rng.choice(_CLAUSE_END.split(donor)).split()[:10]))
    rng.shuffle(clauses)
    spare = donor.split()
    return " ".join(_swap(word, strength, spare, rng) for word in " ".join(clauses).split())


def _swap(word: str, strength: float, spare: list[str], rng: random.Random) -> str:
    if word.lower() in _SYNONYMS:
        return rng.choice(_SYNONYMS[word.lower()]) if rng.random() < 2 * strength else word
    return rng.choice(spare) if rng.random() < strength / 2 else word
