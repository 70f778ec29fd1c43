"""The verdicts that the user has overruled, by review key."""

import time
from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import Connection, delete, insert, select

from unshill.store.schema import among, corrections


@dataclass(frozen=True, slots=True)
class Correction:
    review: str
    listing: str
    fake: bool
    made_at: int
    text: str


def read(connection: Connection, keys: Collection[str]) -> dict[str, bool]:
    rows = connection.execute(
        select(corrections.c.review, corrections.c.fake).where(among(corrections.c.review, keys))
    )
    return {row.review: row.fake for row in rows}


def read_all(connection: Connection) -> list[Correction]:
    return [
        Correction(*row) for row in connection.execute(select(corrections).order_by(corrections.c.made_at))
    ]


def write(connection: Connection, listing: str, key: str, text: str, fake: bool) -> None:
    withdraw(connection, key)
    connection.execute(
        insert(corrections).values(
            review=key, listing=listing, fake=fake, made_at=int(time.time()), text=text
        )
    )


def withdraw(connection: Connection, key: str) -> None:
    connection.execute(delete(corrections).where(corrections.c.review == key))
