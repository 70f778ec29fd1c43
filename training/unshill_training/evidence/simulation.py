"""Samples of real reviews, as a page would show them, with reviews planted among them."""

import datetime
import json
import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from unshill.core.reviews import Listing, Review
from unshill_training.evidence.data import PAGE, START, Data, Half, rewrite_rings
from unshill_training.evidence.rewording import STRENGTHS, reword

_DAYS = 608  # twenty months
_RING = 4
_WORDS_WORTH_COPYING = 20
_REVIEWS_A_LISTING = 40
_CHATBOT_TEXTS = 400
_SHORT = {
    5: "Love it|Great product|Perfect!|Very good|Works great, would buy again|Good quality, fast delivery",
    1: "Terrible.|Avoid!|Scam|Junk||Waste of money, do not buy",
}


class Trial(NamedTuple):
    real: list[Review]
    added: list[Review]
    listing: Listing


def written(name: str, half: Half) -> list[list[str]]:
    lines = (Path(__file__).with_name("planted") / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines[half == "report" :: 2]]


class Simulation:
    """Each half has its own listings and planted texts."""

    def __init__(self, data: Data, half: Half) -> None:
        self.rng = rng = random.Random(0)
        self.listings = [
            rng.sample(reviews, min(len(reviews), _REVIEWS_A_LISTING))
            for reviews in data.unlearnt(data.half_of_listings(half))
            if len(reviews) >= PAGE
        ]
        self._long = [
            r.text for own in self.listings for r in own if len(r.text.split()) >= _WORDS_WORTH_COPYING
        ]
        self._campaigns, self._paraphrases = written("campaigns", half), written("rings", half)
        self._rewrites = rewrite_rings(data.authorship("dev" if half == "report" else "train"))
        machine = [
            row["text"]
            for row in data.authorship("test-unseen" if half == "report" else "dev")
            if row.get("kind") == "fresh" and len(row["text"].split()) >= _WORDS_WORTH_COPYING
        ]
        self._chatbot = rng.sample(machine, min(len(machine), _CHATBOT_TEXTS))

    def sample(self, days: int = _DAYS, **fields: Any) -> Trial:
        """Half have a rating count, of 30 to 30,000."""
        reviews = self.rng.choice(self.listings)
        shown = self.rng.sample(reviews, min(len(reviews), self.rng.randint(PAGE, PAGE + 2)))
        count = self.rng.choice([None, round(30 * 1000 ** self.rng.random())])
        real = [r.model_copy(update=fields | {"date": self._date(0, days)}) for r in shown]
        return Trial(real, [], Listing("", "amazon", "", rating_count=count))

    def busy(self) -> Trial:
        return self.sample(3, verified=True)

    def chatbot_buyers(self, count: int = 2) -> Trial:
        return self._plant(self.rng.sample(self._chatbot, count), _DAYS, verified=True)

    def written_campaign(self) -> Trial:
        return self._plant(self.rng.choice(self._campaigns), 21, verified=True)

    def short_praise(self) -> Trial:
        return self._plant(self.rng.choices(_SHORT[5].split("|"), k=8), 1, verified=False)

    def short_attack(self) -> Trial:
        return self._plant(self.rng.choices(_SHORT[1].split("|"), k=8), 2, rating=1, verified=False)

    def rings(self) -> dict[str, Callable[[], Trial]]:
        def reworded(strength: float) -> list[str]:
            source = self.rng.choice(self._long)
            return [reword(source, strength, self.rng.choice(self._long), self.rng) for _ in range(_RING)]

        def ring(texts: Callable[[], Sequence[str]]) -> Callable[[], Trial]:
            return lambda: self._plant(self.rng.sample(texts(), _RING), _DAYS)

        return {
            "heavily reworded": ring(lambda: reworded(STRENGTHS["heavy"])),
            "freely rewritten by one model": ring(lambda: self.rng.choice(self._paraphrases)),
            "freely rewritten by four models": ring(lambda: self.rng.choice(self._rewrites)),
        }

    def _plant(self, texts: Sequence[str], days: int, rating: int = 5, verified: bool | None = None) -> Trial:
        first = self.rng.randint(0, _DAYS - days)
        added = [
            Review(text=text, rating=rating, date=self._date(first, days), verified=verified)
            for text in texts
        ]
        return self.sample()._replace(added=added)

    def _date(self, first: int, days: int) -> datetime.date:
        return START + datetime.timedelta(first + self.rng.randrange(days))
