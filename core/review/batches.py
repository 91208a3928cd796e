"""The account of each import: read = scored + duplicate + cannot assess + rejected + waiting."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from postlens.core.errors import PostlensError
from postlens.core.review.schema import batch_rows, batches, posts
from postlens.core.review.store import Store

OUTCOMES = ("scored", "duplicate", "cannot assess", "rejected", "waiting", "purged")
OUTCOME = sa.case(
    (batch_rows.c.outcome != "new", batch_rows.c.outcome),
    (posts.c.purged, "purged"),
    (posts.c.scorer.is_(None), "waiting"),
    (posts.c.cannot_assess.is_not(None), "cannot assess"),
    else_="scored",
).label("result")
REASON = sa.case(
    (batch_rows.c.outcome != "new", batch_rows.c.reason),
    else_=sa.func.coalesce(
        posts.c.cannot_assess + " " + batch_rows.c.reason,
        posts.c.cannot_assess,
        batch_rows.c.reason,
    ),
).label("why")


@dataclass(frozen=True)
class Batch:
    id: int
    name: str
    imported_by: str
    imported_at: datetime
    rows_in_file: int
    rows_read: int
    purged_at: datetime | None

    @property
    def warning(self) -> str | None:
        if self.rows_read == self.rows_in_file or self.purged_at:
            return None
        return (
            f"Only {self.rows_read:,} of the {self.rows_in_file:,} rows of {self.name} are in. "
            "If that has stopped rising, import the file again. Nothing will be doubled."
        )


@dataclass(frozen=True)
class Account:
    batch: Batch
    reasons: dict[tuple[str, str | None], int]  # rows, by outcome and reason

    @property
    def counts(self) -> dict[str, int]:
        counts = Counter(dict.fromkeys(OUTCOMES, 0))
        for (outcome, _), rows in self.reasons.items():
            counts[outcome] += rows
        return dict(counts)

    def __str__(self) -> str:
        parts = [
            f"{rows:,} {outcome}"
            for outcome, rows in self.counts.items()
            if rows or outcome not in ("waiting", "purged")
        ]
        return f"{self.batch.rows_read:,} read = {' + '.join(parts)}"


def list_batches(store: Store) -> list[Batch]:
    """Newest first."""
    with store.reading() as db:
        return _read_batches(db)


def accounts(store: Store, batch_ids: list[int]) -> list[Account]:
    rows = (
        sa.select(batch_rows.c.batch_id, OUTCOME, REASON)
        .outerjoin_from(batch_rows, posts)
        .where(batch_rows.c.batch_id.in_(batch_ids))
        .subquery()
    )
    reasons: dict[int, dict[tuple[str, str | None], int]] = defaultdict(dict)
    with store.reading() as db:
        found = [batch for batch in _read_batches(db) if batch.id in batch_ids]
        counted = (
            sa.select(*rows.c, sa.func.count().label("rows"))
            .group_by(*rows.c)
            .order_by(rows.c.result)
        )
        for row in db.execute(counted):
            reasons[row.batch_id][row.result, row.why] = row.rows
    return [Account(batch, reasons[batch.id]) for batch in found]


def check_batch(store: Store, batch_id: int) -> None:
    if all(batch.id != batch_id for batch in list_batches(store)):
        raise PostlensError(f"There is no batch {batch_id}. `postlens review status` lists them.")


def in_batch(batch_id: int) -> sa.ColumnElement[bool]:
    """A batch holds every post in its file, even one that an earlier file brought."""
    held = sa.select(batch_rows.c.post_id).where(batch_rows.c.batch_id == batch_id)
    return posts.c.id.in_(held.correlate(None))


def _read_batches(db: sa.Connection) -> list[Batch]:
    columns = [column for column in batches.c if column.name != "digest"]
    return [Batch(*row) for row in db.execute(sa.select(*columns).order_by(batches.c.id.desc()))]
