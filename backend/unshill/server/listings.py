"""Judges a listing on all that has been seen of it, and keeps its history up to date."""

import dataclasses
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection

from unshill.core.reviews import Judgement, Listing, Review
from unshill.core.text import digest, normalise
from unshill.judging.analysis import Analyser
from unshill.judging.evidence import Copies, Elsewhere, Reading
from unshill.judging.summary import Summary
from unshill.models.detector import Sensitivity, TextScore
from unshill.server.engines import Engines
from unshill.store import corrections, history, score_cache
from unshill.store.database import Database, StoreError
from unshill.store.history import Record

# Thousands of people write "Great product": looking them all up would be slow, and prove nothing.
_CHARACTERS_WORTH_LOOKING_UP = 30
# A page that is posted again within this time, with nothing new, costs no write.
_SAME_VISIT_SECONDS = 60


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
    def __init__(self, database: Database, engines: Engines, sensitivity: Sensitivity) -> None:
        self.sensitivity = sensitivity
        self._database = database
        self._engines = engines
        # Two tabs on one listing take turns, or each would save a count that lacks the other's reviews.
        self._locks = [threading.Lock() for _ in range(64)]
        self._erasing = threading.Lock()

    @property
    def judged_with(self) -> str:
        return f"{self._engines.detector.version}:{self.sensitivity}"

    def visit(self, listing: Listing, reviews: Sequence[Review], remember: bool) -> Judged:
        """Works without history, too: a shopper's badges do not depend on the disk."""
        with self._lock(listing.id):
            remember = remember and not self._erasing.locked()
            before = Record(listing)
            try:
                with self._database.reading() as connection:
                    before = history.read(connection, listing.id) or before
            except StoreError:
                remember = False
            merged = dict(before.reviews)
            for review in reviews:
                merged[review.key] = _updated_review(merged.get(review.key, review), review)
            now = int(time.time())
            visited_at = before.visited_at if now - before.visited_at < _SAME_VISIT_SECONDS else now
            record = Record(_updated_listing(before.listing, listing), visited_at, reviews=merged)
            return self._judge(record, before, remember and bool(merged))

    def rejudge(self, listing_id: str) -> Judged | None:
        """A stored listing, by today's model, sensitivity and corrections."""
        with self._lock(listing_id):
            remember = not self._erasing.locked()
            with self._database.reading() as connection:
                record = history.read(connection, listing_id)
            return self._judge(record, record, remember) if record else None

    def correct(self, listing_id: str, key: str, fake: bool | None) -> bool:
        """False when there is no such review in the history. `None` withdraws a correction."""
        with self._lock(listing_id), self._database.writing() as connection:
            texts = history.holders(connection, key)
            if fake is None:
                corrections.withdraw(connection, key)
            elif listing_id in texts:
                corrections.write(connection, listing_id, key, texts[listing_id], fake)
            else:
                return False
        for holder in texts:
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
            self._database.wipe_deleted()

    def _lock(self, listing_id: str) -> threading.Lock:
        return self._locks[hash(listing_id) % len(self._locks)]

    def _judge(self, record: Record, before: Record, remember: bool) -> Judged:
        detector, sensitivity = self._engines.detector, self.sensitivity
        loading, version = detector.shipped.loading, detector.version
        keys = list(record.reviews)
        texts = {key: normalise(review.text) for key, review in record.reviews.items()}
        digests = {key: digest(text) for key, text in texts.items()}

        cached: dict[str, TextScore] = {}
        overruled: dict[str, bool] = {}
        copied: set[str] = set()
        try:
            with self._database.reading() as connection:
                overruled = corrections.read(connection, keys)
                cached = score_cache.read(connection, digests.values(), version)
                long = {key: digests[key] for key in keys if len(texts[key]) >= _CHARACTERS_WORTH_LOOKING_UP}
                copied = history.seen_elsewhere(connection, record, long)
        except StoreError:
            remember = False  # these verdicts may lack corrections, and `before` may have been set aside
        unscored = {digests[key]: texts[key] for key in keys if digests[key] not in cached}
        fresh = dict(zip(unscored, detector.score(list(unscored.values())), strict=True)) if unscored else {}
        scores = cached | fresh

        judgements, summary = Analyser(detector, sensitivity).judge_listing(
            list(record.reviews.values()),
            record.listing,
            readings=[Reading(texts[key], scores[digests[key]]) for key in keys],
            elsewhere=Elsewhere({n: Copies(digests[key], 1) for n, key in enumerate(keys) if key in copied}),
            corrections={index: overruled[key] for index, key in enumerate(keys) if key in overruled},
        )
        by_key = dict(zip(keys, judgements, strict=True))
        verdicts = {key: judgement.verdict for key, judgement in by_key.items()}
        record = dataclasses.replace(record, verdicts=verdicts, judged_with=f"{version}:{sensitivity}")

        to_cache = {} if loading else fresh
        if remember and (record != before or to_cache):
            with suppress(StoreError), self._database.writing() as connection:
                history.write(connection, record, before, digests, summary)
                score_cache.write(connection, to_cache, version)
        return Judged(
            record, by_key, overruled, summary, loading, {key for key in keys if digests[key] in fresh}
        )


def _updated_listing(known: Listing, shown: Listing) -> Listing:
    """A page of reviews may lack the listing's facts."""
    return dataclasses.replace(known, **_stated(dataclasses.asdict(shown)))


def _updated_review(known: Review, shown: Review) -> Review:
    """A later page may show less: embedded data, with its ids and counts, goes stale on paging."""
    fields = _stated(vars(shown))
    if shown.id == shown.key:
        del fields["id"]
    return known.model_copy(update=fields)


def _stated(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}
