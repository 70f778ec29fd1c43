"""Reviewers, rough dates and altered text; corrections by site and text; a plain search of names."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, Integer, Text, text

from unshill.store.corrections import added_in_0003
from unshill.store.folding import fold

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _search_plainly()
    _tie_corrections_to_site_and_text()
    op.add_column("reviews", Column("reviewer", Text, index=True))
    op.add_column("reviews", Column("approximate_date", Boolean, nullable=False, server_default="0"))
    op.add_column("reviews", Column("altered", Text))
    op.add_column("scores", Column("language", Text))
    op.create_index("ix_listings_judged_with", "listings", ["judged_with"])
    op.create_table(
        "notes",
        Column("name", Text, primary_key=True),
        Column("value", JSON, nullable=False),
        sqlite_with_rowid=False,
    )


def _search_plainly() -> None:
    for trigger in ("listing_added", "listing_renamed", "listing_removed"):
        op.execute(f"DROP TRIGGER {trigger}")
    op.execute("DROP TABLE name_search_trigrams")
    op.execute("DROP TABLE name_search")
    connection = op.get_bind()
    for listing, name in connection.execute(text("SELECT id, name FROM listings")).all():
        connection.exec_driver_sql(
            "UPDATE listings SET folded_name = ? WHERE id = ?", (fold(f"{name or ''} {listing}"), listing)
        )


def _tie_corrections_to_site_and_text() -> None:
    rows = op.get_bind().execute(text("SELECT * FROM corrections")).mappings().all()
    op.drop_table("corrections")
    corrections = op.create_table(
        "corrections",
        Column("site", Text, primary_key=True),
        Column("review", Text, primary_key=True),
        Column("listing", Text, nullable=False, index=True),
        Column("fake", Boolean, nullable=False),
        Column("made_at", Integer, nullable=False, index=True),
        Column("text", Text, nullable=False),
        Column("altered", Text),
        Column("fingerprint", Text, nullable=False),
    )
    op.bulk_insert(corrections, [{**row, **added_in_0003(row["listing"], row["text"])} for row in rows])
