"""Writes a long history straight into the database: browsing it together would take days."""

import dataclasses
import datetime
import json
import random
import sqlite3
import time
from contextlib import closing

from unshill.core.text import digest, normalise
from unshill.judging.summary import grade
from unshill.local.home import Home
from unshill.local.settings import Settings
from unshill.models.detector import Detector
from unshill.server.listings import stamp
from unshill.store.corrections import fingerprint
from unshill.store.database import Database
from unshill.store.folding import fold

# Amazon shows at most 100 reviews for each filter, and Yelp 10 a page.
LARGE_LISTINGS = (1000, 300, 100)
_DAYS = 3 * 365
_VERDICTS = ["no_signs"] * 16 + ["not_judged"] * 3 + ["suspicious"]
# Some texts recur all over a real history.
STOCK_TEXT = "Works as described and arrived on time. Would buy again."
_STOCK_SHARE = 0.002
_REVIEWERS = 5_000_000


def asin(number: int) -> str:
    return f"B{number * 2_654_435_761 % 16**9:09X}"  # in no order, like real ones


def listing_id(number: int) -> str:
    return f"amazon.com:{asin(number)}"


def review_key(listing: int, number: int) -> str:
    return f"R{asin(listing * 1009 + number)}{number}"


class Filler:
    """Listings are numbered from 0, and the first ones are the large ones."""

    def __init__(self, texts: list[str]) -> None:
        detector = Detector("auto")
        self._version = detector.version
        self._texts = list(dict.fromkeys(texts))
        self._normalised = list(map(normalise, self._texts))
        self._scores = detector.score(self._normalised)
        self._words = [word for text in self._normalised for word in text.split() if len(word) > 3]

    def fill(self, home: Home, size: int) -> int:
        """Returns the number of listings."""
        home.prepare()
        Settings(history_days=None).save(home)
        Database(home.database).close()
        chance, stored, listings = random.Random(0), 0, 0
        with closing(sqlite3.connect(home.database)) as database, database:
            for pragma in ("journal_mode = OFF", "synchronous = OFF", "cache_size = -500000"):
                database.execute(f"PRAGMA {pragma}")
            while stored < size:
                count = LARGE_LISTINGS[listings] if listings < len(LARGE_LISTINGS) else chance.randint(8, 32)
                count = min(count, size - stored, len(self._texts))
                visited_at = int(time.time() - _DAYS * 86400 * (1 - stored / size))
                self._add_listing(database, chance, listings, count, visited_at)
                stored, listings = stored + count, listings + 1
        return listings

    def _add_listing(
        self, database: sqlite3.Connection, chance: random.Random, number: int, count: int, visited_at: int
    ) -> None:
        own_id, day = listing_id(number), datetime.date.fromtimestamp(visited_at)
        reviews, scores = [], []
        for place, drawn in enumerate(chance.sample(range(len(self._texts)), count)):
            key, score = review_key(number, place), self._scores[drawn]
            # The key makes it a text of its own, with its own entry in the cache.
            text, hashed = f"{self._texts[drawn]} {key}", digest(f"{self._normalised[drawn]} {key}")
            if chance.random() < _STOCK_SHARE:
                text, hashed = STOCK_TEXT, digest(STOCK_TEXT)
            posted = day - datetime.timedelta(chance.randrange(1500))
            verdict, stars = chance.choice(_VERDICTS), chance.randint(1, 5)
            reviewer = f"{chance.randrange(_REVIEWERS):x}"
            reviews.append((own_id, key, key, hashed, str(day), verdict, stars, str(posted), text, reviewer))
            scores.append((hashed, self._version, *dataclasses.astuple(score)))
        verdicts = [review[5] for review in reviews]
        judged, flagged = count - verdicts.count("not_judged"), verdicts.count("suspicious")
        name = " ".join(chance.choices(self._words, k=chance.randint(3, 18))).title()
        database.execute(
            "INSERT INTO listings VALUES (?, 'amazon', ?, ?, ?, 4.3, 2500, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *(own_id, f"https://www.amazon.com/dp/{asin(number)}", name, fold(f"{name} {own_id}")),
                json.dumps({5: 0.6, 4: 0.2, 3: 0.1, 2: 0.04, 1: 0.06}),
                *(visited_at, count, judged, flagged, flagged / judged if judged else None),
                *(grade(flagged, judged), stamp(self._version, "standard")),
            ),
        )
        database.executemany(
            "INSERT INTO reviews VALUES (?, ?, ?, ?, ?, ?, ?, ?, 1, 0, NULL, NULL, NULL, ?, ?, 0, NULL)",
            reviews,
        )
        database.executemany("INSERT OR IGNORE INTO scores VALUES (?, ?, ?, ?, ?, ?)", scores)
        if number % 25 == 0:
            database.execute(
                "INSERT INTO corrections VALUES ('amazon', ?, ?, 0, ?, ?, NULL, ?)",
                (reviews[0][1], own_id, visited_at, reviews[0][-2], fingerprint(reviews[0][-2])),
            )
