"""Figures about the queue for the Heads page and the board report. None holds a post's text."""

from dataclasses import dataclass

import sqlalchemy as sa

from postlens.core.review.decisions import IS_UNDONE
from postlens.core.review.ranking import IS_FLAGGED, IS_URGENT, SCORES_WITH_HEADS
from postlens.core.review.schema import Band, heads, log, posts, scores
from postlens.core.review.standing import VERDICTS
from postlens.core.review.store import Store

MOST_LISTED = 200


@dataclass(frozen=True)
class MovedPost:
    post_id: int
    source_id: str
    score: float
    queued_anyway: bool  # by a statement or another head


@dataclass(frozen=True)
class Moves:
    """What a change of threshold would do to the posts that nobody has decided yet."""

    undecided: int  # those that have a score for this head
    gain_flag: int
    lose_flag: int
    enter_queue: int
    leave_queue: int
    posts: tuple[MovedPost, ...]  # the highest scores, up to MOST_LISTED


@dataclass(frozen=True)
class Agreement:
    """Between the first two independent reads of a post: does it need attention, or not?"""

    pairs: int
    agreed: int
    kappa: float | None  # Cohen's; undefined until both answers have been given


@dataclass(frozen=True)
class ReviewSummary:
    """Overrides compare a post's standing with how it was queued at its first verdict."""

    reviewers: int
    decided: int
    agreement: Agreement
    flagged_decided: int  # by a head or a statement
    flagged_dismissed: int
    unflagged_decided: int
    unflagged_confirmed: int
    open_escalations: int


def threshold_moves(store: Store, head: str, old: float, new: float) -> Moves:
    own = scores.alias("own")
    by_another_head = (
        sa.exists()
        .select_from(SCORES_WITH_HEADS)
        .where(scores.c.post_id == posts.c.id, heads.c.name != head, IS_FLAGGED)
    )
    queued_anyway = IS_URGENT | by_another_head
    undecided = (
        sa.select(sa.func.count())
        .join_from(own, posts)
        .where(own.c.head == head, posts.c.status == "open")
    )
    between = undecided.where(own.c.score >= min(old, new), own.c.score < max(old, new))
    listed = between.with_only_columns(posts.c.id, posts.c.source_id, own.c.score, queued_anyway)
    with store.reading() as db:
        total, flips, moves = (
            db.execute(query).scalar_one()
            for query in (undecided, between, between.where(~queued_anyway))
        )
        rows = db.execute(listed.order_by(own.c.score.desc(), posts.c.id).limit(MOST_LISTED))
        moved = tuple(MovedPost(*row) for row in rows)
    if new < old:
        return Moves(total, flips, 0, moves, 0, moved)
    return Moves(total, 0, flips, 0, moves, moved)


def agreement(store: Store) -> Agreement:
    both = sa.select(posts.c.first_verdict != "dismiss", posts.c.second_verdict != "dismiss")
    with store.reading() as db:
        pairs = db.execute(both.where(posts.c.second_verdict.is_not(None))).all()
    kappa = None
    if len({answer for pair in pairs for answer in pair}) == 2:
        from sklearn.metrics import cohen_kappa_score

        kappa = float(cohen_kappa_score(*zip(*pairs, strict=True)))
    return Agreement(len(pairs), sum(first == second for first, second in pairs), kappa)


def review_summary(store: Store) -> ReviewSummary:
    is_verdict = log.c.action.in_(VERDICTS) & ~IS_UNDONE
    first_verdicts = sa.select(sa.func.min(log.c.id)).where(is_verdict).group_by(log.c.post_id)
    flagged, unflagged = log.c.band <= Band.OTHER_HEAD, log.c.band == Band.NOT_FLAGGED
    count = sa.func.count()
    outcomes = (
        sa.select(
            count,
            count.filter(flagged),
            count.filter(flagged & ~posts.c.needs_attention),
            count.filter(unflagged),
            count.filter(unflagged & posts.c.needs_attention),
            count.filter(posts.c.status == "escalated"),
        )
        .join_from(log, posts)
        .where(log.c.id.in_(first_verdicts.correlate(None)))
    )
    readers = sa.select(sa.func.count(log.c.reviewer.distinct())).where(is_verdict)
    with store.reading() as db:
        decided, *counts = db.execute(outcomes).one()
        reviewers = db.execute(readers).scalar_one()
    return ReviewSummary(reviewers, decided, agreement(store), *counts)
