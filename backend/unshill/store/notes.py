"""What upkeep remembers from one start to the next. None of it is history, so erasing leaves it."""

from typing import Any, Literal

from sqlalchemy import Connection, insert, select

from unshill.store.schema import notes

Name = Literal["history_days", "clock", "wipe_due"]


def read(connection: Connection) -> dict[Name, Any]:
    return {row.name: row.value for row in connection.execute(select(notes))}


def write(connection: Connection, name: Name, value: object) -> None:
    connection.execute(insert(notes).prefix_with("OR REPLACE").values(name=name, value=value))
