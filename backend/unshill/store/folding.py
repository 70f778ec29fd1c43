"""Names as they are searched and sorted. A change here needs a migration that folds the stored ones again."""

import re
import unicodedata

from anyascii import anyascii

_APOSTROPHES = re.compile("['’‘‛ʼʻ`´′＇]")
_ACCENTS = re.compile("[\u0300-\u036f]")
_OTHER_LATIN = re.compile("[\u00c0-\u024f]")  # ø, ł and æ have no accent to take off


def fold(name: str) -> str:
    """Without case, accents and apostrophes."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", _APOSTROPHES.sub("", name)).casefold())
    return _OTHER_LATIN.sub(lambda letter: anyascii(letter[0]), bare).replace("\0", " ").strip()
