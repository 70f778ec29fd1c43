"""Listings, reviews, the score cache, corrections and daily counts."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, Date, Float, ForeignKey, Integer, Text

revision = "0001"
down_revision = None

_COUNT_NEW = """
    INSERT INTO daily_counts VALUES (new.first_seen, new.verdict, 1)
    ON CONFLICT (day, verdict) DO UPDATE SET reviews = reviews + 1;
"""
_UNCOUNT_OLD = """
    UPDATE daily_counts SET reviews = reviews - 1 WHERE day = old.first_seen AND verdict = old.verdict;
    DELETE FROM daily_counts WHERE day = old.first_seen AND reviews = 0;
"""
_DROP_OLD_SCORE = """
    DELETE FROM scores WHERE digest = old.digest
    AND NOT EXISTS (SELECT 1 FROM reviews WHERE digest = old.digest);
"""


def upgrade() -> None:
    op.create_table(
        "listings",
        Column("id", Text, primary_key=True),
        Column("site", Text, nullable=False),
        Column("url", Text),
        Column("name", Text),
        Column("folded_name", Text, nullable=False, index=True),
        Column("average", Float),
        Column("rating_count", Integer),
        Column("star_shares", JSON),
        Column("visited_at", Integer, nullable=False, index=True),
        Column("seen", Integer, nullable=False, index=True),
        Column("judged", Integer, nullable=False),
        Column("flagged", Integer, nullable=False),
        Column("fake_ratio", Float, index=True),
        Column("grade", Text),
        Column("judged_with", Text, nullable=False),
    )
    op.create_table(
        "reviews",
        Column("listing", Text, ForeignKey("listings.id", ondelete="CASCADE"), primary_key=True),
        Column("key", Text, primary_key=True, index=True),
        Column("id", Text, nullable=False),
        Column("digest", Text, nullable=False, index=True),
        Column("first_seen", Date, nullable=False),
        Column("verdict", Text, nullable=False),
        Column("rating", Integer),
        Column("date", Date),
        Column("verified", Boolean),
        Column("vine", Boolean),
        Column("reviewer_reviews", Integer),
        Column("reviewer_friends", Integer),
        Column("title", Text),
        Column("text", Text, nullable=False),
    )
    op.create_table(
        "scores",
        Column("digest", Text, primary_key=True),
        Column("version", Text, primary_key=True),
        Column("log_odds", Float),
        Column("engine", Text, nullable=False),
        Column("skipped", Text),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "corrections",
        Column("review", Text, primary_key=True),
        Column("listing", Text, nullable=False, index=True),
        Column("fake", Boolean, nullable=False),
        Column("made_at", Integer, nullable=False),
        Column("text", Text, nullable=False),
    )
    op.create_table(
        "daily_counts",
        Column("day", Date, primary_key=True),
        Column("verdict", Text, primary_key=True),
        Column("reviews", Integer, nullable=False),
        sqlite_with_rowid=False,
    )
    for name, event, statements in (
        ("review_added", "INSERT", _COUNT_NEW),
        ("review_rejudged", "UPDATE OF verdict", _COUNT_NEW + _UNCOUNT_OLD),
        ("review_edited", "UPDATE OF digest", _DROP_OLD_SCORE),
        ("review_removed", "DELETE", _UNCOUNT_OLD + _DROP_OLD_SCORE),
    ):
        op.execute(f"CREATE TRIGGER {name} AFTER {event} ON reviews BEGIN {statements} END")
