"""The verdicts that the user has overruled, by review key."""

import time
from collections.abc import Collection

from sqlalchemy import Connection, delete, insert, select

from unshill.store.schema import among, corrections


def read(connection: Connection, keys: Collection[str]) -> dict[str, bool]:
    rows = connection.execute(
        select(corrections.c.review, corrections.c.fake).where(among(corrections.c.review, keys))
    )
    return {row.review: row.fake for row in rows}


def write(connection: Connection, listing: str, key: str, text: str, fake: bool) -> None:
    withdraw(connection, key)
    connection.execute(
        insert(corrections).values(
            review=key, listing=listing, fake=fake, made_at=int(time.time()), text=text
        )
    )


def withdraw(connection: Connection, key: str) -> None:
    connection.execute(delete(corrections).where(corrections.c.review == key))
