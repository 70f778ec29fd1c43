"""Text scores by (digest of the normalised text, model version)."""

from collections.abc import Collection, Mapping

from sqlalchemy import Connection, select
from sqlalchemy.dialects.sqlite import insert

from unshill.models.detector import TextScore
from unshill.store.schema import among, scores


def read(connection: Connection, digests: Collection[str], version: str) -> dict[str, TextScore]:
    rows = connection.execute(
        select(scores).where(among(scores.c.digest, digests), scores.c.version == version)
    )
    return {row.digest: TextScore(row.log_odds, row.engine, row.skipped) for row in rows}


def write(connection: Connection, by_digest: Mapping[str, TextScore], version: str) -> None:
    rows = [
        {"digest": digest, "log_odds": score.log_odds, "engine": score.engine, "skipped": score.skipped}
        for digest, score in by_digest.items()
    ]
    if rows:
        connection.execute(insert(scores).values(version=version).on_conflict_do_nothing(), rows)
