"""A stored post, whole or as a line of a list."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from postlens.core.errors import PostlensError
from postlens.core.records import Assessment
from postlens.core.review.assessments import stored_assessment
from postlens.core.review.decisions import Shown, read_history
from postlens.core.review.ranking import followed_bundle, read_heads
from postlens.core.review.schema import Band, batch_rows, batches, contents, posts, scores
from postlens.core.review.standing import VERDICTS, Decision, Standing, Status, standing_after
from postlens.core.review.store import Store

OPENING_CHARACTERS = 240
MOST_BY_AUTHOR = 200

WHEN = sa.func.coalesce(posts.c.posted_at, posts.c.imported_at)
FIRST_BATCH = (
    sa.select(batches.c.name)
    .join_from(batch_rows, batches)
    .where(batch_rows.c.post_id == posts.c.id, batch_rows.c.outcome == "new")
    .correlate(posts)
    .scalar_subquery()
)


@dataclass(frozen=True)
class Post:
    id: int
    source_id: str  # as in the file
    batch: str
    author: str | None
    posted_at: datetime | None
    imported_at: datetime
    band: Band | None  # None until it is scored
    head: str | None  # the one that it is queued under
    text: str | None  # None once purged
    assessment: Assessment | None
    bundle_version: str | None
    history: tuple[Decision, ...]

    @property
    def standing(self) -> Standing:
        return standing_after(self.history)

    def was_decided_by(self, reviewer: str) -> bool:
        return any(line.reviewer == reviewer and line.action in VERDICTS for line in self.history)

    def shown(
        self, head: str | None = None, *, blind: bool = False, verdicts_hidden: bool = False
    ) -> Shown:
        """What to record with a decision on this post, as it is now being shown."""
        heads = self.assessment.heads if self.assessment else {}
        name = head if head in heads else self.head
        found = heads.get(name or "")
        return Shown(
            post_id=self.id,
            bundle_version=self.bundle_version,
            band=self.band,
            head=name,
            score=found.score if found else None,
            threshold=found.threshold if found else None,
            blind=blind,
            independent=verdicts_hidden or self.standing.needs_attention is None,
        )


@dataclass(frozen=True)
class Line:
    id: int
    source_id: str
    posted_at: datetime | None
    band: Band | None
    statement: str | None
    head: str | None
    score: float | None
    status: Status
    owner: str | None
    opening: str | None  # None once purged


def read_post(store: Store, post_id: int) -> Post:
    whole = sa.select(posts, FIRST_BATCH.label("batch"), contents.c.text, contents.c.assessment)
    with store.reading() as db:
        row = db.execute(whole.outerjoin_from(posts, contents).where(posts.c.id == post_id)).first()
        if row is None:
            raise PostlensError(f"There is no post {post_id}. Choose one from the queue.")
        assessment = row.assessment and stored_assessment(row.assessment, read_heads(db))
        followed = followed_bundle(db)
        history = tuple(read_history(db, post_id))
    is_current = followed and followed.scorer == row.scorer
    source = followed.version if followed and is_current else None
    return Post(
        id=row.id,
        source_id=row.source_id,
        batch=row.batch,
        author=row.author,
        posted_at=row.posted_at,
        imported_at=row.imported_at,
        band=_band(row.band),
        head=row.head,
        text=row.text,
        assessment=assessment,
        bundle_version=source or (assessment.bundle_version if assessment else None),
        history=history,
    )


def posts_by_author(store: Store, author: str, head: str | None = None) -> list[Line]:
    """The author's latest posts, oldest first."""
    latest = sa.select(posts.c.id).where(posts.c.author == author)
    with store.reading() as db:
        ids = db.scalars(latest.order_by(WHEN.desc(), posts.c.id.desc()).limit(MOST_BY_AUTHOR))
        return read_lines(db, list(ids)[::-1], head)


def read_lines(db: sa.Connection, ids: list[int], head: str | None = None) -> list[Line]:
    """In the order given, with the scores of `head`, or else of each post's own."""
    lines = sa.select(
        *posts.c["id", "source_id", "posted_at", "band", "statement"],
        (sa.literal(head) if head else posts.c.head).label("head"),
        score_of(head).label("score"),
        *posts.c["status", "owner"],
        sa.func.substr(contents.c.text, 1, OPENING_CHARACTERS).label("opening"),
    )
    rows = db.execute(lines.outerjoin_from(posts, contents).where(posts.c.id.in_(ids)))
    found = {row.id: replace(Line(**row._mapping), band=_band(row.band)) for row in rows}
    return [found[post_id] for post_id in ids]


def score_of(head: str | None) -> sa.ColumnElement[Any]:
    if head is None:
        return posts.c.score
    own = sa.select(scores.c.score).where(scores.c.post_id == posts.c.id, scores.c.head == head)
    return own.correlate(posts).scalar_subquery()


def _band(stored: int | None) -> Band | None:
    return None if stored is None else Band(stored)
