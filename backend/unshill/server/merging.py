"""Adds what a page shows to what is known of its listing. A later page may show less than an earlier one."""

import dataclasses
import datetime
from collections.abc import Iterable, Mapping
from typing import Any

from unshill.core.reviews import Listing, Review

_WORDS = ("text", "title", "altered")
_DATE = ("date", "approximate_date")


def merged_listing(known: Listing, shown: Listing) -> Listing:
    return dataclasses.replace(known, **_stated(dataclasses.asdict(shown)))


def merged_reviews(
    known: Mapping[str, Review], shown: Iterable[Review], new_keys: Mapping[str, str]
) -> dict[str, Review]:
    """`new_keys` is for the known reviews that an earlier version keyed in another way."""
    renamed = (
        review.model_copy(update=_renaming(review, new_keys[key])) if key in new_keys else review
        for key, review in known.items()
    )
    merged: dict[str, Review] = {}
    for review in (*renamed, *shown):
        merged[review.key] = _merged(merged[review.key], review) if review.key in merged else review
    return merged


def _renaming(review: Review, key: str) -> dict[str, str | None]:
    return {"key": key, "id": key if review.id == review.key else review.id}


def _merged(known: Review, shown: Review) -> Review:
    if (_exact_date(shown) or datetime.date.max) < (_exact_date(known) or datetime.date.min):
        known, shown = shown, known  # it is a version from before its author's update
    fields = _stated(vars(shown)) | {"altered": shown.altered}
    kept = [
        *(
            ["id"] if shown.id == shown.key else []
        ),  # embedded data, with the site's ids, goes stale on paging
        *(_WORDS if _says_less(shown, known) else []),
        # "3 weeks ago" becomes "a month ago", so the first estimate is the best.
        *(_DATE if known.date and not _exact_date(shown) else []),
    ]
    return known.model_copy(update={name: value for name, value in fields.items() if name not in kept})


def _says_less(shown: Review, known: Review) -> bool:
    if not (shown.text.strip() and known.text.strip()):
        return bool(known.text.strip())
    if shown.altered and known.altered:
        return shown.altered == known.altered == "cut" and len(shown.text) < len(known.text)
    return bool(shown.altered)


def _exact_date(review: Review) -> datetime.date | None:
    return None if review.approximate_date else review.date


def _stated(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}
