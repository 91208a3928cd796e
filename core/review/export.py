"""Tables to take away, under the original ids. A post's text is in one only if asked for."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

import sqlalchemy as sa

from postlens.core.errors import PostlensError
from postlens.core.review.batches import OUTCOME, REASON, check_batch, in_batch
from postlens.core.review.decisions import IS_UNDONE, log_event
from postlens.core.review.posts import FIRST_BATCH
from postlens.core.review.schema import Band, batch_rows, batches, contents, log, notes, posts
from postlens.core.review.standing import VERDICTS
from postlens.core.review.store import Store

Kind = Literal["decisions", "log", "labels", "rows"]
SELECTED_SAMPLE = "selected: posts that were queued and reviewed, not a random sample"

_QUEUED_FOR = sa.case(
    {
        Band.STATEMENT.value: "statement",
        Band.SUICIDE_HEAD.value: "flagged",
        Band.OTHER_HEAD.value: "flagged",
        Band.CANNOT_ASSESS.value: "cannot assess",
        Band.NOT_FLAGGED.value: "not flagged",
    },
    value=log.c.band,
).label("queued_for")
_SHOWN = (_QUEUED_FOR, *log.c["head", "score", "threshold", "bundle_version", "blind"])
_ID = posts.c.source_id.label("id")


@dataclass(frozen=True)
class Export:
    columns: dict[str, type]
    rows: Iterator[dict[str, Any]]


def export(
    store: Store, kind: Kind, who: str, *, with_text: bool = False, batch_id: int | None = None
) -> Export:
    """The columns and rows for `write_table`. The export is itself logged."""
    if kind == "labels" and not with_text:
        raise PostlensError("A head learns from the posts' text. Ask for it, with --with-text.")
    query = _QUERIES[kind]()
    detail = f"{kind}, {'with' if with_text else 'without'} text"
    if with_text:
        text = sa.select(contents.c.text).where(contents.c.post_id == posts.c.id)
        query = query.add_columns(text.scalar_subquery().label("text"))
    if batch_id is not None:
        check_batch(store, batch_id)
        query = query.where(batches.c.id == batch_id if kind == "rows" else in_batch(batch_id))
        detail += f", batch {batch_id}"
    with store.writing() as db:
        log_event(db, who, "export", detail)
    columns = {name: _plain_type(column.type) for name, column in query.selected_columns.items()}
    return Export(columns, _rows(store, query))


def latest_log_lines(store: Store, count: int) -> Sequence[sa.Row[*tuple[Any, ...]]]:
    """Newest first, with the columns of the exported log."""
    with store.reading() as db:
        return db.execute(_log().order_by(None).order_by(log.c.id.desc()).limit(count)).all()


def _rows(store: Store, query: sa.Select[*tuple[Any, ...]]) -> Iterator[dict[str, Any]]:
    with store.reading() as db:
        for row in db.execute(query.execution_options(yield_per=500)).mappings():
            yield {
                name: value.isoformat(timespec="seconds") if isinstance(value, datetime) else value
                for name, value in row.items()
            }


def _plain_type(kind: sa.types.TypeEngine[Any]) -> type:
    return kind.python_type if isinstance(kind, sa.Integer | sa.Float | sa.Boolean) else str


def _decisions() -> sa.Select[*tuple[Any, ...]]:
    """A row for each decided post, with the latest verdict that agrees with where it stands."""
    deciding = (
        sa.select(sa.func.max(log.c.id))
        .join_from(log, posts)
        .where(log.c.action.in_(VERDICTS), ~IS_UNDONE)
        .where((log.c.action != "dismiss") == posts.c.needs_attention)
        .group_by(log.c.post_id)
        .correlate(None)
    )
    return (
        sa.select(
            _ID,
            log.c.action.label("decision"),
            posts.c.status,
            *log.c["reviewer", "at"],
            notes.c.text.label("note"),
            posts.c.owner,
            *_SHOWN,
            *posts.c["statement", "disputed", "author", "posted_at"],
            FIRST_BATCH.label("batch"),
            posts.c.id.label("post"),
        )
        .select_from(log.join(posts).outerjoin(notes))
        .where(log.c.id.in_(deciding))
        .order_by(posts.c.id)
    )


def _log() -> sa.Select[*tuple[Any, ...]]:
    return (
        sa.select(
            log.c.id.label("line"),
            *log.c["at", "reviewer", "action"],
            _ID,
            notes.c.text.label("note"),
            *log.c["owner", "undoes", "detail"],
            *_SHOWN,
            log.c.independent,
            FIRST_BATCH.label("batch"),
            posts.c.id.label("post"),
        )
        .select_from(log.outerjoin(posts).outerjoin(notes))
        .order_by(log.c.id)
    )


def _labels() -> sa.Select[*tuple[Any, ...]]:
    label = sa.case((posts.c.needs_attention, "confirmed"), else_="dismissed").label("label")
    return (
        sa.select(_ID, label, posts.c.author, sa.literal(SELECTED_SAMPLE).label("sample"))
        .where(posts.c.needs_attention.is_not(None), ~posts.c.disputed, ~posts.c.purged)
        .order_by(posts.c.id)
    )


def _file_rows() -> sa.Select[*tuple[Any, ...]]:
    return (
        sa.select(
            batches.c.name.label("batch"),
            batch_rows.c.number.label("row"),
            batch_rows.c.source_id.label("id"),
            OUTCOME.label("outcome"),
            REASON.label("reason"),
        )
        .select_from(batch_rows.join(batches).outerjoin(posts, posts.c.id == batch_rows.c.post_id))
        .order_by(batch_rows.c.batch_id, batch_rows.c.number)
    )


_QUERIES: dict[Kind, Callable[[], sa.Select[*tuple[Any, ...]]]] = {
    "decisions": _decisions,
    "log": _log,
    "labels": _labels,
    "rows": _file_rows,
}
