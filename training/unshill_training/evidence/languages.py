"""Fits the other languages' rarity tables, and measures their patterns and copies on real people."""

import random
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from unshill.core.languages import ENGLISH, LANGUAGES, Language
from unshill.core.reviews import FLAGGED, Judgement, Review
from unshill.core.text import normalise, tidy, word_count
from unshill.judging.signals.chatbot_leftovers import leftover
from unshill.judging.signals.incentive import disclosure
from unshill.judging.words import spaced, stem, words_of
from unshill_training.evidence.bench import Bench
from unshill_training.evidence.data import PAGE, Data
from unshill_training.evidence.fit_words import rarity_table
from unshill_training.evidence.rewording import STRENGTHS, reword

COLUMNS = (
    *("Language", "People", "Leftover", "Incentive"),
    *("Flagged as copies: pages of 13", "Listings of 100", "One file"),
    *("Rings found: exact", "Reworded", "Lightly reworded, across a file"),
)

_STEMS = 4000
# A few thousand reviews of a few subjects make everyday praise look rare, so the descriptor lists it.
_STOCK_RARITY = 1.5
_LARGE_LISTING = 100
_RING, _RING_WORDS = 4, 20
_COPYING = {"near_copy", "scripted_phrase", "reposted"}

Rows = Sequence[dict[str, Any]]


def people_by_language(data: Data) -> dict[Language, Rows]:
    """Each text once, since the sources overlap."""
    people: defaultdict[Language, dict[str, dict[str, Any]]] = defaultdict(dict)
    for name in ("languages/train.jsonl", "other-languages.jsonl"):
        for row in data.rows(name):
            language = LANGUAGES.get(row["language"], ENGLISH)
            if row["label"] == "human" and language is not ENGLISH:
                people[language].setdefault(" ".join(words_of(row["text"])), row)
    return {
        language: list(people[language].values()) for language in LANGUAGES.values() if language in people
    }


def fit_rarity(language: Language, people: Rows) -> dict[str, float]:
    table = rarity_table([words_of(row["text"]) for row in people], _STEMS, least_users=2)
    for word in sorted({*words_of(language.stock_phrases), *language.function_words}):
        table[stem(word)] = min(table.get(stem(word), _STOCK_RARITY), _STOCK_RARITY)
    return table


def measure(language: Language, people: Rows, bench: Bench, trials: int) -> list[str]:
    """Each half of the people is judged with a table that was fitted on the other half."""
    rng = random.Random(0)
    halves = [[row for row in people if zlib.crc32(row["text"].encode()) % 2 == half] for half in (0, 1)]
    flags: defaultdict[str, list[bool]] = defaultdict(list)
    try:
        for own, other in (halves, halves[::-1]):
            language.rarity = fit_rarity(language, other)
            bench.read(row["text"] for row in own)
            for name, judgements in _trials(own, bench, trials // 2, rng):
                flags[name] += map(_is_flagged_as_copy, judgements)
    finally:
        del language.rarity
    texts = [
        [(normalise(row["text"]) if each is ENGLISH else tidied, each) for each in LANGUAGES.values()]
        for row in people
        for tidied in [tidy(row["text"])]
    ]
    hits = [sum(any(find(*form) for form in forms) for forms in texts) for find in (leftover, disclosure)]
    return [
        *(language.code, f"{len(people):,}", *map(str, hits)),
        *(str(sum(flags[name])) for name in ("page", "listing", "file")),
        *(
            f"{sum(flags[name]) / max(len(flags[name]), 1):.1%}"
            for name in ("exact", "reworded", "scattered")
        ),
    ]


def _trials(
    people: Rows, bench: Bench, trials: int, rng: random.Random
) -> Iterator[tuple[str, list[Judgement]]]:
    # Reviews of one subject with one rating are the likeliest to echo each other.
    alike = sorted(
        people, key=lambda row: [str(row.get(name)) for name in ("source", "group", "rating", "item")]
    )
    reviews = [Review(text=row["text"], reviewer=f"person {n}") for n, row in enumerate(alike)]
    for name, size in (("page", PAGE), ("listing", _LARGE_LISTING)):
        for start in range(0, len(reviews), size):
            yield name, bench.judge(reviews[start : start + size]).judgements
    yield "file", bench.judge_rows(reviews)

    long_enough = [review.text for review in reviews if word_count(review.text) >= _RING_WORDS]
    scattered = []
    for source in rng.sample(long_enough, min(trials, len(long_enough))):
        start = rng.randrange(len(reviews))
        page = [review for review in reviews[start : start + PAGE - _RING] if review.text != source]
        exact = [Review(text=source, reviewer=f"planted {n}") for n in range(_RING)]
        light, medium = (
            [
                review.model_copy(update={"text": _reworded(source, strength, rng.choice(long_enough), rng)})
                for review in exact
            ]
            for strength in (STRENGTHS["light"], STRENGTHS["medium"])
        )
        yield "exact", bench.judge(exact + page).judgements[:_RING]
        yield "reworded", bench.judge(medium + page).judgements[:_RING]
        scattered += light
    yield "scattered", bench.judge_rows(scattered)


def _reworded(text: str, strength: float, donor: str, rng: random.Random) -> str:
    if spaced(text) == text:
        return reword(text, strength, donor, rng)
    source, spare = (spaced(tidy(one)).replace("。", "。, ") for one in (text, donor))
    return reword(source, strength, spare, rng).replace(" ", "").replace("。,", "。")


def _is_flagged_as_copy(judgement: Judgement) -> bool:
    return judgement.verdict in FLAGGED and any(told.code in _COPYING for told in judgement.reasons)
