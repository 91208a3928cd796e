"""The first tables, and the triggers that keep the log append-only."""

import sqlalchemy as sa
from alembic import op

revision = "v1"
down_revision = None

_REFUSAL = "'the log is append-only'"


def upgrade() -> None:
    _create_tables()
    if op.get_bind().dialect.name == "sqlite":
        for change in ("update", "delete"):
            op.execute(
                f"CREATE TRIGGER log_refuses_{change} BEFORE {change} ON log "
                f"BEGIN SELECT RAISE(ABORT, {_REFUSAL}); END"
            )
        return
    op.execute(
        "CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql "
        f"AS $$ BEGIN RAISE EXCEPTION {_REFUSAL}; END $$"
    )
    op.execute(
        "CREATE TRIGGER log_refuses_change BEFORE UPDATE OR DELETE OR TRUNCATE ON log "
        "EXECUTE FUNCTION refuse_change()"
    )
    # The planner's statistics keep sample values, which would outlive a purge.
    for table, column in (
        ("contents", "text"),
        ("contents", "searchable"),
        ("contents", "cause"),
        ("notes", "text"),
    ):
        op.execute(f"ALTER TABLE {table} ALTER COLUMN {column} SET STATISTICS 0")


def _create_tables() -> None:
    op.create_table(
        "batches",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("imported_by", sa.Text(), nullable=False),
        sa.Column("imported_at", sa.DateTime(), nullable=False),
        sa.Column("rows_in_file", sa.Integer(), nullable=False),
        sa.Column("rows_read", sa.Integer(), nullable=False),
        sa.Column("digest", sa.Text()),
        sa.Column("purged_at", sa.DateTime()),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "heads",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("threshold", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "posts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("source_id", sa.Text(), nullable=False),
        sa.Column("fingerprint", sa.Text()),
        sa.Column("author", sa.Text()),
        sa.Column("posted_at", sa.DateTime()),
        sa.Column("imported_at", sa.DateTime(), nullable=False),
        sa.Column("draw", sa.Double(), nullable=False),
        sa.Column("purged", sa.Boolean(), nullable=False),
        sa.Column("scorer", sa.Text()),
        sa.Column("cannot_assess", sa.Text()),
        sa.Column("statement", sa.Text()),
        sa.Column("band", sa.Integer()),
        sa.Column("head", sa.Text()),
        sa.Column("score", sa.Double()),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("needs_attention", sa.Boolean()),
        sa.Column("owner", sa.Text()),
        sa.Column("disputed", sa.Boolean(), nullable=False),
        sa.Column("first_reader", sa.Text()),
        sa.Column("first_verdict", sa.Text()),
        sa.Column("second_reader", sa.Text()),
        sa.Column("second_verdict", sa.Text()),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("fingerprint"),
    )
    op.create_index("ix_posts_author", "posts", ["author"])
    op.create_index("ix_posts_queue", "posts", ["status", "band"])
    op.create_index("ix_posts_scorer", "posts", ["scorer"])
    op.create_index("ix_posts_source_id", "posts", ["source_id"])
    op.create_table(
        "settings",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "batch_rows",
        sa.Column("batch_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("source_id", sa.Text(), nullable=False),
        sa.Column("post_id", sa.Integer()),
        sa.Column("outcome", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text()),
        sa.ForeignKeyConstraint(["batch_id"], ["batches.id"]),
        sa.ForeignKeyConstraint(["post_id"], ["posts.id"]),
        sa.PrimaryKeyConstraint("batch_id", "number"),
    )
    op.create_index("ix_batch_rows_post_id", "batch_rows", ["post_id"])
    op.create_table(
        "claims",
        sa.Column("post_id", sa.Integer(), nullable=False),
        sa.Column("reviewer", sa.Text(), nullable=False),
        sa.Column("tab", sa.Text(), nullable=False),
        sa.Column("until", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["post_id"], ["posts.id"]),
        sa.PrimaryKeyConstraint("post_id"),
    )
    op.create_table(
        "contents",
        sa.Column("post_id", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("searchable", sa.Text(), nullable=False),
        sa.Column("assessment", sa.JSON(none_as_null=True)),
        sa.Column("cause", sa.Text()),
        sa.Column("cause_head", sa.Text()),
        sa.ForeignKeyConstraint(["post_id"], ["posts.id"]),
        sa.PrimaryKeyConstraint("post_id"),
    )
    op.create_table(
        "log",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("reviewer", sa.Text(), nullable=False),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("post_id", sa.Integer()),
        sa.Column("owner", sa.Text()),
        sa.Column("undoes", sa.Integer()),
        sa.Column("detail", sa.Text()),
        sa.Column("bundle_version", sa.Text()),
        sa.Column("band", sa.Integer()),
        sa.Column("head", sa.Text()),
        sa.Column("score", sa.Double()),
        sa.Column("threshold", sa.Double()),
        sa.Column("blind", sa.Boolean()),
        sa.Column("independent", sa.Boolean()),
        sa.ForeignKeyConstraint(["post_id"], ["posts.id"]),
        sa.ForeignKeyConstraint(["undoes"], ["log.id"]),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("undoes"),
    )
    op.create_index("ix_log_post_id", "log", ["post_id"])
    op.create_index("ix_log_reviewer", "log", ["reviewer", "at"])
    op.create_table(
        "samples",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("drawn_at", sa.DateTime(), nullable=False),
        sa.Column("batch_id", sa.Integer()),
        sa.Column("population", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["batch_id"], ["batches.id"]),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "scores",
        sa.Column("post_id", sa.Integer(), nullable=False),
        sa.Column("head", sa.Text(), nullable=False),
        sa.Column("score", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["post_id"], ["posts.id"]),
        sa.PrimaryKeyConstraint("post_id", "head"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_scores_head", "scores", ["head", "score"])
    op.create_table(
        "tags",
        sa.Column("tag", sa.Text(), nullable=False),
        sa.Column("post_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["post_id"], ["posts.id"]),
        sa.PrimaryKeyConstraint("tag", "post_id"),
    )
    op.create_index("ix_tags_post_id", "tags", ["post_id"])
    op.create_table(
        "notes",
        sa.Column("log_id", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["log_id"], ["log.id"]),
        sa.PrimaryKeyConstraint("log_id"),
    )
    op.create_table(
        "sample_posts",
        sa.Column("sample_id", sa.Integer(), nullable=False),
        sa.Column("post_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["post_id"], ["posts.id"]),
        sa.ForeignKeyConstraint(["sample_id"], ["samples.id"]),
        sa.PrimaryKeyConstraint("sample_id", "post_id"),
    )
