"""What expiry may rely on. It erases for good, so neither a wrong clock nor a lost setting may set it off."""

import datetime
from typing import NamedTuple

from sqlalchemy import Connection, func, select, update

from unshill.store import notes
from unshill.store.schema import listings

_DAY = 24 * 3600
_USUAL_GAP = 2 * _DAY
_TO_BE_BELIEVED = 3 * _DAY


class Clock(NamedTuple):
    believed: int
    # When the clock first showed a time far from that one. It may be wrong, or Unshill was off for long.
    jumped_to: int | None = None

    def showing(self, now: int) -> "Clock":
        """A jump is believed once the clock has run on from it for some days."""
        if abs(now - self.believed) <= _USUAL_GAP:
            return Clock(now)
        if self.jumped_to is None or now < self.jumped_to:
            return Clock(self.believed, now)
        if now < self.jumped_to + _TO_BE_BELIEVED:
            return self
        return Clock(self.jumped_to + _TO_BE_BELIEVED).showing(now)


def believed_time(connection: Connection, now: int) -> int:
    """Also notes what the clock shows, and brings back visits that a wrong one stamped in the future."""
    noted = notes.read(connection).get("clock")
    clock = (Clock(*noted) if noted else Clock(_last_visit(connection) or now)).showing(now)
    notes.write(connection, "clock", clock)
    if clock.jumped_to is None:
        connection.execute(update(listings).where(listings.c.visited_at > now + _DAY).values(visited_at=now))
    return min(clock.believed, now)


def cutoff(now: int, days: int) -> int:
    """By whole days, so that the file is rewritten at most once a day."""
    first_kept = datetime.date.fromtimestamp(now) - datetime.timedelta(days=days)
    if first_kept.year <= 1970:  # Windows has no earlier timestamps
        return 0
    return int(datetime.datetime.combine(first_kept, datetime.time()).timestamp())


def period_in_force(connection: Connection, default: int | None) -> int | None:
    """The days for which this history has been kept, for when the settings are gone."""
    noted = notes.read(connection)
    if "history_days" in noted:
        days: int | None = noted["history_days"]
        return days
    # Version 0.2 noted nothing, but what the default would have expired shows that it was not in force.
    first, last = connection.scalar(select(func.min(listings.c.visited_at))), _last_visit(connection)
    return None if first and last and default and first < cutoff(last, default + 1) else default


def _last_visit(connection: Connection) -> int | None:
    last: int | None = connection.scalar(select(func.max(listings.c.visited_at)))
    return last
