"""Names the language of a text."""

from array import array
from functools import cache
from threading import Lock

from py3langid.langid import MODEL_FILE, LanguageIdentifier

# The library knows 139. The rest cost memory, and dialects among them steal texts from these. Most are here
# so that their texts are not taken for a language that is judged, as Catalan would be for Spanish.
_LANGUAGES = (
    "af ar az bg ca cs cy da de el en es et eu fa fi fr ga gl he hi hr hu id is it ja ko la lb lt lv ms mt "
    "nl no pl pt ro ru sk sl sq sr sv sw th tl tr uk vi zh"
)
_ENOUGH_CHARACTERS = 600
_CONFIDENT = 0.5
_loading = Lock()


@cache
def _identifier() -> LanguageIdentifier:
    """Takes half a second and 50 MB, so it waits until a text needs it."""
    full = LanguageIdentifier.from_model_file(MODEL_FILE)
    full.set_languages(_LANGUAGES.split())
    # A new one, because `full` keeps every language's weights.
    parts = full.nb_ptc, full.nb_pc, full.nb_classes, full.tk_nextmove, array("i", full.tk_output)
    identifier = LanguageIdentifier(*parts, norm_probs=True, tk_row=full.tk_row)
    identifier._rowbase = array("i", identifier._rowbase)  # as a list it takes 4 MB more
    return identifier


def identify(text: str) -> str | None:
    """An ISO 639-1 code, or None in doubt. Give it the text as written: `normalise` drops other scripts."""
    with _loading:
        identifier = _identifier()
    language, confidence = identifier.classify(text[:_ENOUGH_CHARACTERS])
    return str(language) if confidence >= _CONFIDENT else None
