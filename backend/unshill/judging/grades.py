"""How far the reviews seen can be trusted, as a letter."""

from unshill.judging.weights import ASSUMED

_RULES = ASSUMED["grade"]
REVIEWS_FOR_GRADE: int = _RULES["reviews"]
# A flag or two may be our mistake, so each costs one grade at most.
_WORST_WITH = {1: "B", 2: "C"}


def grade(flagged: int, clear: int, doubtful: int = 0, unjudged: int = 0) -> str | None:
    """`clear` reviews have nothing against them, and `doubtful` ones too little for a flag.

    Only the clear ones offset flags, or a seller could lift the grade with more fakes. The others count
    for a little where they far outnumber those, or three flags would sink a listing of hundreds.
    """
    others = clear + doubtful + unjudged
    share = flagged and flagged / (flagged + max(clear, others * _RULES["doubtful_count_for"]))
    letter: str = next(letter for letter, limit in _RULES["shares"].items() if share <= limit)
    letter = min(letter, _WORST_WITH.get(flagged, letter))
    if letter > "B":
        return letter if flagged + others >= REVIEWS_FOR_GRADE else None
    if clear >= REVIEWS_FOR_GRADE:
        return letter
    return "B" if clear + doubtful >= REVIEWS_FOR_GRADE else None
