"""The tables. A change here needs a new file in migrations/versions."""

import json
from collections.abc import Iterable

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    ColumnElement,
    Date,
    Float,
    ForeignKey,
    Integer,
    MetaData,
    Table,
    Text,
    func,
    select,
)

metadata = MetaData()

# The counts repeat what `reviews` holds, so that no page has to add up a million rows.
listings = Table(
    "listings",
    metadata,
    Column("id", Text, primary_key=True),
    Column("site", Text, nullable=False),  # nothing that is stored for one site counts on another
    Column("url", Text),
    Column("name", Text),
    Column("folded_name", Text, nullable=False, index=True),  # with the id, for searching and sorting
    Column("average", Float),
    Column("rating_count", Integer),
    Column("star_shares", JSON(none_as_null=True)),
    Column("visited_at", Integer, nullable=False, index=True),
    Column("seen", Integer, nullable=False, index=True),
    Column("judged", Integer, nullable=False),
    Column("flagged", Integer, nullable=False),
    Column("fake_ratio", Float, index=True),
    Column("grade", Text),
    Column("judged_with", Text, nullable=False, index=True),  # empty once the evidence has changed
)

reviews = Table(
    "reviews",
    metadata,
    Column("listing", Text, ForeignKey("listings.id", ondelete="CASCADE"), primary_key=True),
    Column("key", Text, primary_key=True, index=True),
    Column("id", Text, nullable=False),
    Column("digest", Text, nullable=False, index=True),
    Column("first_seen", Date, nullable=False),
    Column("verdict", Text, nullable=False),
    Column("rating", Integer),  # SQLite keeps 4.5 as it is in such a column
    Column("date", Date),
    Column("verified", Boolean),
    Column("vine", Boolean),
    Column("reviewer_reviews", Integer),
    Column("reviewer_friends", Integer),
    Column("title", Text),
    Column("text", Text, nullable=False),
    Column("reviewer", Text, index=True),
    Column("approximate_date", Boolean, nullable=False, server_default="0"),
    Column("altered", Text),
)

# A trigger drops a score with the last review that has its text.
scores = Table(
    "scores",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("version", Text, primary_key=True),
    Column("log_odds", Float),
    Column("engine", Text, nullable=False),
    Column("skipped", Text),
    Column("language", Text),
    sqlite_with_rowid=False,
)

# No foreign key: a correction outlives the history it was made on, though its text does not.
corrections = Table(
    "corrections",
    metadata,
    Column("site", Text, primary_key=True),
    Column("review", Text, primary_key=True),
    Column("listing", Text, nullable=False, index=True),
    Column("fake", Boolean, nullable=False),
    Column("made_at", Integer, nullable=False, index=True),
    Column("text", Text, nullable=False),
    Column("altered", Text),
    Column("fingerprint", Text, nullable=False),
)

# What upkeep must remember from one start to the next.
notes = Table(
    "notes",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", JSON, nullable=False),
    sqlite_with_rowid=False,
)

# Reviews by the day they were first seen and their present verdict. Triggers on `reviews` keep it.
daily_counts = Table(
    "daily_counts",
    metadata,
    Column("day", Date, primary_key=True),
    Column("verdict", Text, primary_key=True),
    Column("reviews", Integer, nullable=False),
    sqlite_with_rowid=False,
)


def among(column: ColumnElement[str], values: Iterable[str]) -> ColumnElement[bool]:
    """`IN` with a single parameter, since SQLite limits their number."""
    return column.in_(select(func.json_each(json.dumps(list(values))).table_valued("value")))
