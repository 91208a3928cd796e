"""Which bundle the queue follows, and each post's place under its thresholds."""

from dataclasses import dataclass, replace

import sqlalchemy as sa

from postlens.core.review.schema import Band, heads, posts, scores
from postlens.core.review.store import Store, read_setting, write_setting
from postlens.core.text.mentions import URGENT_CONTEXTS
from postlens.models.bundle import Bundle

# Scores of different heads are not comparable: 0.99 for stress must not outrank 0.7 for this.
FIRST_HEAD = "suicide"

SCORES_WITH_HEADS = scores.join(heads, heads.c.name == scores.c.head)
IS_FLAGGED = scores.c.score >= heads.c.threshold
IS_URGENT = sa.func.coalesce(posts.c.statement, "").in_(URGENT_CONTEXTS)

_FOLLOWED = "bundle"


@dataclass(frozen=True)
class Followed:
    version: str
    scorer: str  # the same for bundles that differ only in thresholds


@dataclass(frozen=True)
class QueueHead:
    title: str
    threshold: float


def follow_bundle(store: Store, bundle: Bundle) -> Followed:
    """Flag by this bundle's thresholds at once. If its scores differ, rescoring falls due."""
    with store.reading() as db:
        followed = followed_bundle(db)
    if followed and followed.version == bundle.version:
        return followed
    without_thresholds = {name: replace(head, threshold=0.0) for name, head in bundle.heads.items()}
    followed = Followed(bundle.version, replace(bundle, heads=without_thresholds).version)
    rows = [
        {"name": name, "title": head.card.title, "position": place, "threshold": head.threshold}
        for place, (name, head) in enumerate(bundle.heads.items())
    ]
    with store.writing() as db:
        write_setting(db, _FOLLOWED, [followed.version, followed.scorer])
        db.execute(sa.delete(heads))
        db.execute(sa.insert(heads), rows)
        rank(db, posts.c.scorer.is_not(None))
    return followed


def followed_bundle(db: sa.Connection) -> Followed | None:
    stored = read_setting(db, _FOLLOWED)
    return Followed(*stored) if stored else None


def read_heads(db: sa.Connection) -> dict[str, QueueHead]:
    rows = db.execute(sa.select(heads).order_by(heads.c.position))
    return {row.name: QueueHead(row.title, row.threshold) for row in rows}


def rank(db: sa.Connection, chosen: sa.ColumnElement[bool]) -> None:
    """Give each chosen post the head that it is queued under, that head's score, and its band."""
    own_scores = (
        sa.select(scores.c.head)
        .select_from(SCORES_WITH_HEADS)
        .where(scores.c.post_id == posts.c.id)
        .correlate(posts)
    )
    is_first = scores.c.head == FIRST_HEAD
    for_statement = own_scores.where(is_first, IS_URGENT).scalar_subquery()
    order = (IS_FLAGGED.desc(), is_first.desc(), scores.c.score.desc(), heads.c.position)
    leading = own_scores.order_by(*order).limit(1).scalar_subquery()
    update = sa.update(posts).where(chosen, ~posts.c.purged)
    db.execute(update.values(head=sa.func.coalesce(for_statement, leading)))

    of_leading = own_scores.where(scores.c.head == posts.c.head)
    band = sa.case(
        (IS_URGENT, Band.STATEMENT.value),
        (posts.c.cannot_assess.is_not(None), Band.CANNOT_ASSESS.value),
        (~of_leading.where(IS_FLAGGED).exists(), Band.NOT_FLAGGED.value),
        (posts.c.head == FIRST_HEAD, Band.SUICIDE_HEAD.value),
        else_=Band.OTHER_HEAD.value,
    )
    score = of_leading.with_only_columns(scores.c.score).scalar_subquery()
    db.execute(update.values(band=band, score=score))
