"""The tables. Only `contents` and `notes` hold free text, so a purge has two places to clear."""

from datetime import UTC, datetime
from enum import IntEnum

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    DateTime,
    Dialect,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    TypeDecorator,
)

REVISION = "v1"  # the newest migration


class Band(IntEnum):
    """Why a post stands where it does. The queue is read in this order."""

    STATEMENT = 0  # own or unclear, scored or not
    SUICIDE_HEAD = 1
    OTHER_HEAD = 2
    CANNOT_ASSESS = 3
    NOT_FLAGGED = 4


class Moment(TypeDecorator[datetime]):
    """A time in UTC. SQLite keeps no zone, so neither database is given one."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        if value is None or value.tzinfo is None:
            return value
        return value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


metadata = MetaData()

settings = Table(
    "settings",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", JSON, nullable=False),
)

heads = Table(  # those of the bundle that the queue follows
    "heads",
    metadata,
    Column("name", Text, primary_key=True),
    Column("title", Text, nullable=False),
    Column("position", Integer, nullable=False),
    Column("threshold", Double, nullable=False),
)

batches = Table(
    "batches",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("imported_by", Text, nullable=False),
    Column("imported_at", Moment, nullable=False),
    Column("rows_in_file", Integer, nullable=False),
    Column("rows_read", Integer, nullable=False),
    Column("digest", Text),  # of the rows: it finds an unfinished batch again
    Column("purged_at", Moment),
)

posts = Table(  # a row is never deleted, so its id is stable
    "posts",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("source_id", Text, nullable=False, index=True),
    Column("fingerprint", Text, unique=True),
    Column("author", Text, index=True),  # a pseudonym
    Column("posted_at", Moment),
    Column("imported_at", Moment, nullable=False),
    Column("draw", Double, nullable=False),  # random: the order of samples and second reads
    Column("purged", Boolean, nullable=False),
    # From the assessment.
    Column("scorer", Text, index=True),
    Column("cannot_assess", Text),  # the reason
    Column("statement", Text),
    # From the scores and the thresholds.
    Column("band", Integer),
    Column("head", Text),
    Column("score", Double),
    # From the log: see `Standing`.
    Column("status", Text, nullable=False),
    Column("needs_attention", Boolean),
    Column("owner", Text),
    Column("disputed", Boolean, nullable=False),
    Column("first_reader", Text),
    Column("first_verdict", Text),
    Column("second_reader", Text),
    Column("second_verdict", Text),
    Index("ix_posts_queue", "status", "band"),
)

contents = Table(
    "contents",
    metadata,
    Column("post_id", ForeignKey("posts.id"), primary_key=True),
    Column("text", Text, nullable=False),
    Column("searchable", Text, nullable=False),
    Column("assessment", JSON(none_as_null=True)),
    Column("cause", Text),  # the phrase behind the flag of `cause_head`
    Column("cause_head", Text),
)

scores = Table(
    "scores",
    metadata,
    Column("post_id", ForeignKey("posts.id"), primary_key=True),
    Column("head", Text, primary_key=True),
    Column("score", Double, nullable=False),
    Index("ix_scores_head", "head", "score"),
    sqlite_with_rowid=False,
)

tags = Table(
    "tags",
    metadata,
    Column("tag", Text, primary_key=True),
    Column("post_id", ForeignKey("posts.id"), primary_key=True, index=True),
)

batch_rows = Table(  # what became of each row of a file
    "batch_rows",
    metadata,
    Column("batch_id", ForeignKey("batches.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("source_id", Text, nullable=False),
    Column("post_id", ForeignKey("posts.id"), index=True),
    Column("outcome", Text, nullable=False),  # new, duplicate or rejected
    Column("reason", Text),
)

log = Table(  # triggers refuse updates and deletes
    "log",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("at", Moment, nullable=False),
    Column("reviewer", Text, nullable=False),
    Column("action", Text, nullable=False),
    Column("post_id", ForeignKey("posts.id"), index=True),
    Column("owner", Text),
    Column("undoes", ForeignKey("log.id"), unique=True),
    Column("detail", Text),  # of an import, sample, export or purge
    # What the reviewer had in front of them: see `Shown`.
    Column("bundle_version", Text),
    Column("band", Integer),
    Column("head", Text),
    Column("score", Double),
    Column("threshold", Double),
    Column("blind", Boolean),
    Column("independent", Boolean),
    Index("ix_log_reviewer", "reviewer", "at"),
)

notes = Table(  # apart from the log, because a note may quote a post that is later purged
    "notes",
    metadata,
    Column("log_id", ForeignKey("log.id"), primary_key=True),
    Column("text", Text, nullable=False),
)

claims = Table(
    "claims",
    metadata,
    Column("post_id", ForeignKey("posts.id"), primary_key=True),
    Column("reviewer", Text, nullable=False),
    Column("tab", Text, nullable=False),
    Column("until", Moment, nullable=False),
)

samples = Table(
    "samples",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("drawn_at", Moment, nullable=False),
    Column("batch_id", ForeignKey("batches.id")),
    Column("population", Integer, nullable=False),
)

sample_posts = Table(
    "sample_posts",
    metadata,
    Column("sample_id", ForeignKey("samples.id"), primary_key=True),
    Column("post_id", ForeignKey("posts.id"), primary_key=True),
)
