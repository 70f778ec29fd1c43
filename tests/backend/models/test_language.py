import pytest

from tests.backend.models.samples import PLAIN, SPANISH
from unshill.core.text import normalise
from unshill.models.detector import Detector
from unshill.models.language import identify

DISHES = (
    "We had the bucatini amatriciana, gnocchi sorrentina, burrata, arancini, vitello tonnato and "
    "cacio e pepe, then tiramisu, cannoli and affogato. Superb."
)
FOREIGN = {
    "de": "Die Lampe ist hell und war schnell da, aber das Kabel ist mir zu kurz.",
    "es": SPANISH,
    "fr": "Très bon produit, je le recommande à tous mes amis.",
    "it": "Ottimo prodotto, arrivato in tempo e ben imballato.",
    "ja": "このミキサーはとても静かで、毎朝スムージーを作るのに使っています。",
    "nl": "Het is een prima product en het werd snel geleverd, ik ben er blij mee.",
    "pt": "Produto muito bom, chegou antes do prazo e funciona bem.",
    "ru": "Очень хороший блендер, пользуемся каждый день всей семьёй.",
}


DETECTOR = Detector("svm")


def score(text):
    return DETECTOR.score([normalise(text)], [text])[0]


def test_an_english_review_full_of_dish_names_is_read():
    assert (score(DISHES).skipped, score(DISHES).language) == (None, "en")


@pytest.mark.parametrize(("language", "text"), FOREIGN.items())
def test_another_language_is_not_judged_and_can_be_named(language, text):
    found = score(text)
    assert (found.log_odds, found.skipped, found.language) == (None, "not_english", language)
    assert identify(text) == language


@pytest.mark.parametrize("text", ["", "ok", "👍👍", "12345 678", "\ud800"])
def test_next_to_nothing_has_no_language(text):
    assert identify(text) is None
    assert score(text).language is None


def test_plain_english_does_not_need_the_identifier(monkeypatch):
    monkeypatch.setattr("unshill.models.language.identify", None)
    assert score(PLAIN).language == score("Works very well").language == "en"
