"""What a column's name suggests that it holds. Names are read word by word, however spelt."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from anyascii import anyascii

FIELDS = (
    *("text", "id", "item", "item_name", "title", "rating", "date", "verified", "vine"),
    *("reviewer", "reviewer_reviews", "reviewer_friends", "link"),
)
# Marks the cells that a nested review inherits, as in "parent.asin".
PARENT = "parent"
_LONGEST_NAME = 60
_WORD = re.compile(r"[A-Z]{2,}s?(?![a-z])|[A-Z]?[a-z]+|[A-Z]")
# German and Dutch join words: "Bewertungstext", "Artikelnummer".
_COMPOUND = re.compile(
    r"(bewertung|rezension|produkt|product|artikel|kunde|klant|review|user|profile|item)[sn]?"
    r"(text|tekst|titel|title|datum|date|name|naam|nummer|nr|id|body|rating)"
)


def _set(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


REVIEW = _set("review reviews reviewed bewertung rezension avis recensione resena recensie avaliacao otzyv")
_PERSON = _set(
    "reviewer author user consumer customer buyer profile nickname member guest kunde autor auteur autore"
    " cliente client klant usuario utente avtor"
)
_THING = _set(
    "item listing product asin asins sku business place app hotel restaurant produkt artikel produit article"
    " producto prodotto produto tovar gmap google movie book course clothing ean gtin package"
)
_SELLER = _set("shop store company location")
_ID = _set("id ids key code number nummer nr no handle slug asin asins sku ean gtin email uuid")
_NAME = _set("name title display naam nom nome nombre titel")
_ADDRESS = _set("url urls link permalink href")
_TIME = _set(
    "date time timestamp datetime datum fecha data created published posted submitted at when written"
)
_COUNT = _set("count counts number num total of by no")
# Somebody else's words or doings, or ours.
_NOT_THE_REVIEWS = _set(
    "reply replies replied response answer owner antwort reponse respuesta risposta translated translation"
    " image images img photo photos picture video avatar reasons highlights"
)


class _Rule(NamedTuple):
    any_of: frozenset[str]
    # The words that may stand beside those; None where all may, but for `never`.
    beside: frozenset[str] | None = None
    never: frozenset[str] = frozenset()


_RULES = {
    "text": _Rule(
        REVIEW
        | _set("text tekst texte texto testo body content comment comments kommentar commentaire comentario")
        | _set("commento feedback opinion opinia message description beoordeling tresc"),
        never=_THING | _TIME | _ADDRESS | _ID | _NAME | _COUNT | _set("header headline summary rating score"),
    ),
    "id": _Rule(_set("id"), REVIEW | _set("comment")),
    "item": _Rule(_THING | _SELLER | {PARENT}, _ID | _NAME | _ADDRESS | _set("page unit external")),
    "title": _Rule(_set("title titel titre titulo titolo headline header heading summary subject"), REVIEW),
    "rating": _Rule(
        _set("rating ratings star stars score overall sterne sterren note nota etoiles estrellas stelle voto")
        | _set("bewertung beoordeling valutazione puntuacion ocena otsenka rate"),
        never=_COUNT | _THING | _set("average avg max min sentiment helpful helpfulness per detailed scale"),
    ),
    "date": _Rule(
        _TIME | _set("publish reviewed on updated update"),
        never=_THING
        | _set("scraped crawled collected added seen visit visited stay stayed travel experience experienced")
        | _set("order purchase delivery join joined since birth export exported version zone"),
    ),
    "verified": _Rule(
        _set("verified verifiziert verifizierter verifie verificato verificado verificada geverifieerd did"),
        never=_set("user consumer author reviewer profile email recommend"),
    ),
    "vine": _Rule(_set("vine")),
    "reviewer": _Rule(_PERSON, _ID | _NAME | _ADDRESS | REVIEW | _set("screen nick contributor")),
    "reviewer_reviews": _Rule(_PERSON, _COUNT | _set("review reviews contributions has given")),
    "reviewer_friends": _Rule(_set("friend friends"), _COUNT | _PERSON),
    "link": _Rule(_ADDRESS, REVIEW | _set("source")),
}


@lru_cache(maxsize=4096)
def simplify(name: str) -> str:
    """Makes "Review Text", "review_text" and "reviewText" one name."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).casefold())


@lru_cache(maxsize=4096)
def words(name: str) -> frozenset[str]:
    found: list[str] = []
    for word in map(str.lower, _WORD.findall(anyascii(name[:200]))):
        found += pair.groups() if (pair := _COMPOUND.fullmatch(word)) else [word]
    return frozenset(found)


def is_beside_the_review(name: str) -> bool:
    return not words(name).isdisjoint(_NOT_THE_REVIEWS)


def is_of_the_item(name: str) -> bool:
    return not words(name).isdisjoint(_THING | {"address", "category", "categories"})


def rules_out(field: str, name: str) -> bool:
    return is_beside_the_review(name) or not words(name).isdisjoint(_RULES[field].never)


@lru_cache(maxsize=4096)
def suggested(name: str) -> frozenset[str]:
    """The fields that a column of this name may hold."""
    said = words(name)
    if len(name) > _LONGEST_NAME:
        return frozenset()
    fields = {
        field
        for field, (any_of, beside, _) in _RULES.items()
        if said & any_of and not rules_out(field, name) and (beside is None or said <= any_of | beside)
    }
    if not said & _set("reviews contributions") and not (said & REVIEW and said & _COUNT):
        fields.discard("reviewer_reviews")
    if said & REVIEW and said & _PERSON and not said & (_ID | _NAME) and len(said) == 2 and "." not in name:
        fields.discard("reviewer")  # "customer review"
    if said & _PERSON and said <= _PERSON | REVIEW and "." in name:
        fields.discard("text")  # "review.author"
    if said <= _SELLER - {"shop", "store", "company"} or said == {PARENT}:
        fields.discard("item")
    return frozenset(fields)


def preference(field: str, name: str) -> float:
    """Among the columns that may hold a field: the higher, the likelier."""
    said = words(name)
    merit = 1.0 * (simplify(name) == simplify(field))
    if field in ("item", "reviewer"):
        # Two things can have one name, and one thing two addresses. Variants share their parent's reviews.
        merit += merit + bool(said & _ID) - bool(said & _ADDRESS) - 2 * bool(said & _SELLER)
        return merit + 0.5 * ({PARENT, "asin"} <= said and "." not in name) + 0.3 * bool(said & _THING)
    return merit + 1.5 * bool(said & REVIEW) - 2 * bool(said & _set("updated update edited modified"))


def is_id(name: str) -> bool:
    return bool(words(name) & (_ID | _ADDRESS))


def is_plain(name: str) -> bool:
    """Whether every word is one that headings are made of."""
    return words(name) <= _KNOWN


_KNOWN = frozenset().union(
    *(rule.any_of | (rule.beside or frozenset()) for rule in _RULES.values()), _set("purchase is full the")
)
