"""Deletes rows. Their bytes are gone only after `Database.wipe_deleted`."""

from pathlib import Path

from sqlalchemy import ColumnElement, Connection, and_, delete, exists, select, update

from unshill.store import damage, elsewhere, history
from unshill.store.database import StoreError
from unshill.store.schema import among, corrections, listings, metadata, notes, reviews

# A listing that still shows the corrected review.
_HOLDER = (
    select(reviews.c.listing)
    .join(listings)
    .where(reviews.c.key == corrections.c.review, listings.c.site == corrections.c.site)
    .correlate(corrections)
    .limit(1)
    .scalar_subquery()
)


def erase_listing(connection: Connection, listing_id: str) -> None:
    """A correction stays if it was made on another variant, or if another shows its review."""
    site = history.site_of(connection, listing_id)
    keys = connection.scalars(select(reviews.c.key).where(reviews.c.listing == listing_id)).all()
    elsewhere.unsettle(connection, [listing_id])
    connection.execute(delete(listings).where(listings.c.id == listing_id))
    made_here = corrections.c.listing == listing_id
    connection.execute(delete(corrections).where(made_here, _HOLDER.is_(None)))
    connection.execute(update(corrections).where(made_here).values(listing=_HOLDER))
    shown_here = and_(corrections.c.site == site, among(corrections.c.review, keys))
    connection.execute(update(corrections).where(shown_here, _HOLDER.is_(None)).values(text=""))


def erase_everything(connection: Connection) -> None:
    """Also the damaged databases that were set aside beside this one, since they hold history too."""
    try:
        damage.erase_set_aside(Path(str(connection.engine.url.database)))
    except OSError as error:
        raise StoreError(f"{error.filename} cannot be deleted. Remove it, and erase again.") from error
    for table in reversed(metadata.sorted_tables):
        if table is not notes:
            connection.execute(delete(table))


def any_expired(connection: Connection, before: int) -> bool:
    conditions = (listings.c.visited_at < before, _is_last_copy_of_text(before))
    return any(connection.scalar(select(exists().where(condition))) for condition in conditions)


def expire(connection: Connection, before: int) -> None:
    """Forgets old listings. The corrections made on them stay, without the reviews' text."""
    is_old = listings.c.visited_at < before
    old = connection.scalars(select(listings.c.id).where(is_old)).all()
    elsewhere.unsettle(connection, old)
    connection.execute(delete(listings).where(is_old))
    orphaned = and_(among(corrections.c.listing, old), _HOLDER.is_(None))
    for condition in (orphaned, _is_last_copy_of_text(before)):
        connection.execute(update(corrections).where(condition).values(text=""))


def _is_last_copy_of_text(made_before: int) -> ColumnElement[bool]:
    return and_(corrections.c.made_at < made_before, corrections.c.text != "", _HOLDER.is_(None))
