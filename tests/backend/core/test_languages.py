import json
import re
from pathlib import Path

import pytest

from unshill.core.languages import ENGLISH, LANGUAGES, spoken
from unshill.core.reviews import reason

LOCALES = Path(__file__).parents[3] / "extension" / "_locales"
PARAMS = {
    **dict.fromkeys(("others", "listings", "count", "seen", "read"), 3),
    **dict.fromkeys(("day", "last_day", "month", "last_month", "year", "last_year"), 2),
    "passage": "[name]",
    "stars": 2.5,
    "counts": {"reviews": 2, "friends": 0},
    "traits": ["machine", "brief", "unverified"],
    "direction": "boosted",
    "dates": ["2025-05-01", "2025-05-04"],
}
every_language = pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)


def messages(code):
    return {
        key: entry["message"]
        for key, entry in json.loads((LOCALES / code / "messages.json").read_bytes()).items()
    }


def placeholders(catalogue, pattern):
    return {key: set(re.findall(pattern, text)) for key, text in catalogue.items()}


def test_the_backend_and_the_extension_have_the_same_languages():
    assert (
        {folder.name for folder in LOCALES.iterdir()}
        == set(LANGUAGES)
        >= {"de", "en", "es", "fr", "it", "ja", "pt"}
    )


@every_language
def test_catalogues_have_the_same_keys_and_placeholders(language):
    # A format that looks its value up must stay; how a number is written is the language's affair.
    field = r"\{(\w+(?::(?:[a-z]+|\.1f)(?=\}))?)"
    assert placeholders(language.sentences, field) == placeholders(ENGLISH.sentences, field)
    own = messages(language.code)
    assert placeholders(own, r"\$\d?") == placeholders(messages("en"), r"\$\d?")
    assert own["language"] == language.code
    assert len(own["description"]) <= 132  # Chromium's limit
    assert own["checkSelection"] in own["unsupportedHelp"]
    assert own["checkPage"] in own["otherSitesHelp"]


@every_language
def test_every_sentence_can_be_worded(language):
    assert len(language.sentences["months"].split()) == 12
    for key in language.sentences:
        text = reason(key, **PARAMS).as_dict(language)["text"]
        assert not re.search(r"[{}|#]|  | ,|, ?[,.]", text), key


@every_language
def test_every_pattern_compiles_and_has_its_cue(language):
    patterns = [language.leftovers.blanks, *language.leftovers.remarks.values(), *language.incentive[1:4]]
    assert [pattern.first_in("") for pattern in patterns] == [None] * len(patterns)
    assert all(cue == cue.lower() for cue in (*language.leftovers.remarks, *language.incentive.cues))


@pytest.mark.parametrize(
    ("tag", "account", "gap", "day"),
    [
        ("de-AT", "1.200 Bewertungen und 0 Freunde", "2,5 Sterne", "am 1. Mai 2025"),
        ("fr", "1\u202f200 avis et 0 ami.", "2,5 étoiles", "le 1er mai 2025"),
        ("pt_PT", "1.200 avaliações e 0 amigos", "2,5 estrelas", "em 1º de maio de 2025"),
        ("ja", "レビュー1,200件、友達0人", "星2.5個分", "2025年5月1日"),
        ("nl", "1,200 reviews and 0 friends", "2.5 stars", "on 1 May 2025"),
    ],
)
def test_numbers_plurals_and_dates(tag, account, gap, day):
    def said(key, **params):
        return reason(key, **params).as_dict(spoken(tag))["text"]

    assert account in said("account_history", counts={"reviews": 1200, "friends": 0})
    assert gap in said("rating_gap.below", stars=2.5)
    assert day in said("campaign_found.dated", count=5, direction=None, dates=["2025-05-01"] * 2)


def test_a_code_with_several_wordings_keeps_its_own():
    worded = [reason(key).as_dict(spoken("de")) for key in ("nothing_found", "nothing_found.weak")]
    assert worded[0]["code"] == worded[1]["code"]
    assert ["Anhaltspunkte" in told["text"] for told in worded] == [False, True]
