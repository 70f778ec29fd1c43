"""Judges a listing on all that has been seen of it, and keeps its history up to date."""

import dataclasses
import datetime
import threading
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection

from unshill.core.reviews import Judgement, Listing, Review
from unshill.core.text import digest, normalise
from unshill.judging import VERSION
from unshill.judging.analysis import Analyser
from unshill.judging.evidence import NOWHERE, Elsewhere, Reading
from unshill.judging.summary import Summary
from unshill.models.detector import Sensitivity, TextScore
from unshill.server.engines import Engines
from unshill.server.merging import merged_listing, merged_reviews
from unshill.store import corrections, elsewhere, history, notes, score_cache
from unshill.store.database import Database, StoreError
from unshill.store.history import Record

# A page that is posted again within this time, with nothing new, costs no write.
_SAME_VISIT_SECONDS = 60
# How long a view waits for outdated listings. What is left is judged in the background.
_CATCHING_UP_SECONDS = 0.15

# Given the dates that its reviews may have had, a page's present keys by their former ones.
FormerKeys = Callable[[Iterable[datetime.date | None]], Mapping[str, str]]


@dataclass(frozen=True, slots=True)
class Judged:
    """The dictionaries are by review key."""

    record: Record
    judgements: dict[str, Judgement]
    corrections: dict[str, bool]
    summary: Summary
    loading: bool
    scored_now: set[str] = field(default_factory=set)


class Listings:
    def __init__(
        self, database: Database, engines: Engines, sensitivity: Sensitivity, on_outdated: Callable[[], None]
    ) -> None:
        self.sensitivity = sensitivity
        self._database = database
        self._engines = engines
        self._on_outdated = on_outdated
        # Two tabs on one listing take turns, or each would save a count that lacks the other's reviews.
        self._locks = [threading.Lock() for _ in range(64)]
        self._erasing = threading.Lock()

    @property
    def judged_with(self) -> str:
        return stamp(self._engines.detector.version, self.sensitivity)

    def visit(
        self,
        listing: Listing,
        reviews: Sequence[Review],
        remember: bool,
        former_keys: FormerKeys | None = None,
    ) -> Judged:
        """Works without history, too: a shopper's badges do not depend on the disk."""
        with self._lock(listing.id):
            remember = remember and not self._erasing.locked()
            before = Record(listing)
            try:
                with self._database.reading() as connection:
                    before = history.read(connection, listing.id) or before
            except StoreError:
                remember = False
            # The shown dates find the corrections of a listing that has expired.
            dates = {review.date for review in reviews}
            dates |= {review.date for review in before.reviews.values() if not review.reviewer}
            new_keys = former_keys(dates) if former_keys else {}
            merged = merged_reviews(before.reviews, reviews, new_keys)
            now = int(time.time())
            visited_at = before.visited_at if now - before.visited_at < _SAME_VISIT_SECONDS else now
            record = Record(merged_listing(before.listing, listing), visited_at, reviews=merged)
            return self._judge(record, before, remember and bool(merged), new_keys)

    def rejudge(self, listing_id: str) -> Judged | None:
        """A stored listing, by today's model, sensitivity, evidence and corrections."""
        with self._lock(listing_id):
            remember = not self._erasing.locked()
            with self._database.reading() as connection:
                record = history.read(connection, listing_id)
            return self._judge(record, record, remember, {}) if record else None

    def catch_up(self, ids: Collection[str] | None = None) -> int:
        """Judges outdated listings again for a moment, and returns how many of all remain."""
        if self._engines.detector.shipped.loading:
            return 0  # a stand-in's verdicts must not replace final ones
        deadline = time.monotonic() + _CATCHING_UP_SECONDS
        for listing_id in self.outdated(ids):
            if time.monotonic() < deadline:
                self.rejudge(listing_id)
        with self._database.reading() as connection:
            return history.count_outdated(connection, self.judged_with)

    def outdated(self, ids: Collection[str] | None = None) -> list[str]:
        with self._database.reading() as connection:
            return history.outdated(connection, self.judged_with, ids)

    def grades(self, ids: Collection[str]) -> dict[str, dict[str, Any]]:
        """Of those that are in the history."""
        with suppress(StoreError):
            self.catch_up(ids)
            with self._database.reading() as connection:
                return history.grades(connection, ids)
        return {}

    def correct(self, listing_id: str, key: str, fake: bool | None) -> bool:
        """False when there is no such review in the history. `None` withdraws a correction."""
        with self._lock(listing_id), self._database.writing() as connection:
            site = (
                history.site_of(connection, listing_id) or corrections.site_of(connection, listing_id) or ""
            )
            shown = history.holders(connection, site, key)
            if fake is None:
                corrections.withdraw(connection, site, key)
            elif listing_id in shown:
                corrections.write(connection, site, listing_id, shown[listing_id], fake)
            else:
                return False
            history.unsettle(connection, shown)
        for holder in shown:
            self.rejudge(holder)
        return True

    @contextmanager
    def erasing(self) -> Iterator[Connection]:
        """A transaction whose deletions leave no bytes. Pages are judged meanwhile, but not remembered."""
        with self._erasing:
            for lock in self._locks:
                with lock:  # lets an analysis under way finish, or it would write back what it had read
                    pass
            with self._database.writing() as connection:
                yield connection
                notes.write(connection, "wipe_due", True)  # in case of a kill before the next line is done
            self._database.wipe_deleted()
            with self._database.writing() as connection:
                notes.write(connection, "wipe_due", False)
        if self.outdated():
            self._on_outdated()

    def _lock(self, listing_id: str) -> threading.Lock:
        return self._locks[hash(listing_id) % len(self._locks)]

    def _judge(self, record: Record, before: Record, remember: bool, new_keys: Mapping[str, str]) -> Judged:
        detector, sensitivity = self._engines.detector, self.sensitivity
        loading, version = detector.shipped.loading, detector.version
        keys, site = list(record.reviews), record.listing.site
        texts = {key: normalise(review.text) for key, review in record.reviews.items()}
        digests = {key: digest(text) for key, text in texts.items()}
        record = dataclasses.replace(record, digests=digests)

        cached: dict[str, TextScore] = {}
        overruled: dict[str, bool] = {}
        to_rename: dict[str, str] = {}
        others = NOWHERE
        try:
            with self._database.reading() as connection:
                overruled, to_rename = corrections.read(connection, site, record.reviews, new_keys)
                cached = score_cache.read(connection, digests.values(), version)
                others = elsewhere.read(connection, record)
        except StoreError:
            remember = False  # these verdicts may lack corrections, and `before` may have been set aside
        unscored = {digests[key]: key for key in keys if digests[key] not in cached}
        fresh: dict[str, TextScore] = {}
        if new := unscored.values():
            found = detector.score([texts[key] for key in new], [record.reviews[key].text for key in new])
            fresh = dict(zip(unscored, found, strict=True))
        scores = cached | fresh

        judgements, summary = Analyser(detector, sensitivity).judge_listing(
            list(record.reviews.values()),
            record.listing,
            readings=[Reading(texts[key], scores[digests[key]]) for key in keys],
            elsewhere=others,
            corrections={index: overruled[key] for index, key in enumerate(keys) if key in overruled},
        )
        by_key = dict(zip(keys, judgements, strict=True))
        verdicts = {key: judgement.verdict for key, judgement in by_key.items()}
        record = dataclasses.replace(record, verdicts=verdicts, judged_with=stamp(version, sensitivity))

        to_cache = {} if loading else fresh
        if remember and (record != before or to_cache or to_rename):
            with suppress(StoreError):
                with self._database.writing() as connection:
                    corrections.rename(connection, site, to_rename)
                    unsettled = _save(connection, record, before, summary, others)
                    score_cache.write(connection, to_cache, version)
                if unsettled or record.judged_with != self.judged_with:
                    self._on_outdated()
        return Judged(
            record, by_key, overruled, summary, loading, {key for key in keys if digests[key] in fresh}
        )


def stamp(model: str, sensitivity: Sensitivity) -> str:
    return f"{model}:{sensitivity}:{VERSION}"


def _save(connection: Connection, record: Record, before: Record, summary: Summary, used: Elsewhere) -> bool:
    """Whether any listing now has to be judged again."""
    listing_id = record.listing.id
    changed = {
        key
        for key in record.reviews.keys() | before.reviews.keys()
        if (record.reviews.get(key), record.digests.get(key))
        != (before.reviews.get(key), before.digests.get(key))
    }
    unsettled = elsewhere.unsettle(connection, [listing_id], changed & before.reviews.keys())
    history.write(connection, record, before, summary)
    unsettled += elsewhere.unsettle(connection, [listing_id], changed)
    if elsewhere.read(connection, record) != used:  # another tab brought evidence meanwhile
        history.unsettle(connection, [listing_id])
        return True
    return unsettled > 0
