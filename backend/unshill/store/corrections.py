"""The verdicts that the user has overruled. A correction is of one review, in the words that they read."""

import dataclasses
import hashlib
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, delete, insert, select, update

from unshill.store.schema import among, corrections
from unshill_scraper import Review

_NOT_LETTERS = re.compile(r"\W+")
_MORE_LINK_LETTERS = 20  # a cut text may end in the site's own "Read more"


@dataclass(frozen=True, slots=True)
class Correction:
    site: str
    review: str
    listing: str
    fake: bool
    made_at: int
    text: str  # empty once the history has forgotten it
    altered: str | None
    fingerprint: str

    def is_about(self, review: Review) -> bool:
        """False once the author has replaced the text. A site's cut or translation replaces nothing."""
        if self.fingerprint == fingerprint(review.text) or not review.text:
            return True
        alterations = {self.altered, review.altered}
        if "cut" in alterations and "translated" not in alterations:
            shorter, longer = sorted((_letters(self.text), _letters(review.text)), key=len)
            return longer.startswith(shorter[: max(len(shorter) - _MORE_LINK_LETTERS, len(shorter) // 2)])
        return "translated" in alterations


def read(
    connection: Connection, site: str, reviews: Mapping[str, Review], new_keys: Mapping[str, str]
) -> tuple[dict[str, bool], dict[str, str]]:
    """By key, whether the user says that the review is fake; and the `new_keys` to `rename`."""
    query = select(corrections).where(
        corrections.c.site == site, among(corrections.c.review, [*reviews, *new_keys])
    )
    found = [(new_keys.get(row.review, row.review), Correction(*row)) for row in connection.execute(query)]
    # Of several corrections on the versions of one review, the latest that is about its present text wins.
    ranked = sorted(
        ((each.is_about(reviews[key]), each.made_at, key, each) for key, each in found if key in reviews),
        key=lambda entry: entry[:2],
    )
    overruled = {key: each.fake for applies, _, key, each in ranked if applies}
    return overruled, {each.review: key for *_, key, each in ranked if each.review != key}


def latest(connection: Connection, offset: int, limit: int) -> list[Correction]:
    query = select(corrections).order_by(corrections.c.made_at.desc()).offset(offset).limit(limit)
    return [Correction(*row) for row in connection.execute(query)]


def write(connection: Connection, site: str, listing_id: str, review: Review, fake: bool) -> None:
    withdraw(connection, site, review.key)
    words = review.text, review.altered, fingerprint(review.text)
    restore(connection, Correction(site, review.key, listing_id, fake, int(time.time()), *words))


def restore(connection: Connection, correction: Correction) -> None:
    connection.execute(insert(corrections).prefix_with("OR IGNORE"), dataclasses.asdict(correction))


def withdraw(connection: Connection, site: str, key: str) -> None:
    connection.execute(delete(corrections).where(corrections.c.site == site, corrections.c.review == key))


def site_of(connection: Connection, listing_id: str) -> str | None:
    """Of a listing that has corrections, even if it has expired."""
    site: str | None = connection.scalar(
        select(corrections.c.site).where(corrections.c.listing == listing_id)
    )
    return site


def rename(connection: Connection, site: str, new_keys: Mapping[str, str]) -> None:
    """Where several become one, the last of them stays."""
    for former, key in new_keys.items():
        moved = update(corrections).prefix_with("OR REPLACE").values(review=key)
        connection.execute(moved.where(corrections.c.site == site, corrections.c.review == former))


def added_in_0003(listing_id: str, text: str) -> dict[str, Any]:
    """What an earlier correction lacks. Until then, each listing's id began with its site's name."""
    return {"site": re.split("[.:]", listing_id)[0], "altered": None, "fingerprint": fingerprint(text)}


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text).casefold()


def fingerprint(text: str) -> str:
    """Stored, so it must not follow the text model's normalisation, which changes with the weights."""
    return hashlib.blake2b(_letters(text).encode(), digest_size=12).hexdigest()
