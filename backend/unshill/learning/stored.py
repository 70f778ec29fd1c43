"""The examples that the history holds."""

from sqlalchemy import Connection, func, literal_column, select

from unshill.core.text import normalise
from unshill.learning.examples import Example, predates_ai
from unshill.store.schema import corrections, reviews

_MOST_CORRECTIONS = 1000
_MOST_UNLABELLED = 2000


def corrected(connection: Connection) -> list[Example]:
    """Newest first. Text that a site cut or translated is not what its author wrote."""
    date = select(func.min(reviews.c.date)).where(reviews.c.key == corrections.c.review).scalar_subquery()
    query = select(corrections.c.text, corrections.c.fake, date).order_by(corrections.c.made_at.desc())
    query = query.where(corrections.c.text != "", corrections.c.altered.is_(None))
    return [
        Example(normalise(text), "fake" if fake else "not_fake", predates_ai(posted))
        for text, fake, posted in connection.execute(query.limit(_MOST_CORRECTIONS))
    ]


def unlabelled(connection: Connection) -> list[Example]:
    """Those stored last."""
    query = (
        select(reviews.c.text, reviews.c.date)
        .where(reviews.c.altered.is_(None))
        .order_by(literal_column("rowid").desc())
    )
    return [
        Example(normalise(text), None, predates_ai(posted))
        for text, posted in connection.execute(query.limit(_MOST_UNLABELLED))
    ]
