"""Text scores by (digest of the normalised text, model version)."""

import dataclasses
from collections.abc import Collection, Mapping

from sqlalchemy import Connection, select
from sqlalchemy.dialects.sqlite import insert

from unshill.models.detector import TextScore
from unshill.store.schema import among, scores

_FIELDS = [field.name for field in dataclasses.fields(TextScore)]


def read(connection: Connection, digests: Collection[str], version: str) -> dict[str, TextScore]:
    rows = connection.execute(
        select(scores).where(among(scores.c.digest, digests), scores.c.version == version)
    )
    return {row["digest"]: TextScore(*(row[name] for name in _FIELDS)) for row in rows.mappings()}


def write(connection: Connection, by_digest: Mapping[str, TextScore], version: str) -> None:
    rows = [{"digest": digest, **dataclasses.asdict(score)} for digest, score in by_digest.items()]
    if rows:
        connection.execute(insert(scores).values(version=version).on_conflict_do_nothing(), rows)
