"""What to read next. A post that one reviewer has open is passed over for the others."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Literal

import sqlalchemy as sa

from postlens.core.review.batches import in_batch
from postlens.core.review.decisions import IS_UNDONE, checked_name
from postlens.core.review.posts import WHEN, Line, read_lines, score_of
from postlens.core.review.ranking import IS_FLAGGED, SCORES_WITH_HEADS
from postlens.core.review.schema import (
    Band,
    claims,
    contents,
    log,
    posts,
    sample_posts,
    scores,
    tags,
)
from postlens.core.review.standing import Status
from postlens.core.review.store import Store, now, searchable, storable

CLAIM_LASTS = timedelta(minutes=15)  # after the reviewer's last action
SKIP_LASTS = timedelta(hours=1)

Pile = Literal[
    "to_read", "cannot_assess", "escalations", "second_reads", "disagreements", "sample", "all"
]
Order = Literal["priority", "newest", "oldest"]
BLIND_PILES: tuple[Pile, ...] = ("second_reads", "sample")

_IS_OPEN = posts.c.status == "open"
_COUNT = sa.select(sa.func.count()).select_from(posts)


@dataclass(frozen=True)
class View:
    pile: Pile = "to_read"
    head: str | None = None
    tag: str | None = None
    status: Status | None = None
    batch: int | None = None
    search: str = ""
    order: Order = "priority"


@dataclass(frozen=True)
class Seat:
    reviewer: str
    tab: str  # claims go by tab, because without login two people can share a name


@dataclass(frozen=True)
class Tally:
    """The whole store, whatever is filtered."""

    stored: int
    statements: int  # this and the next three count undecided posts
    flagged: int
    cannot_assess: int
    not_flagged: int
    decided: int
    escalations: int

    def __str__(self) -> str:
        return (
            f"To read: {self.statements:,} with a statement, {self.flagged:,} flagged, "
            f"{self.cannot_assess:,} that cannot be assessed. Not flagged: {self.not_flagged:,}. "
            f"Decided: {self.decided:,}. Open escalations: {self.escalations:,}."
        )


def tally(store: Store) -> Tally:
    groups = sa.select(posts.c.status, posts.c.band, sa.func.count().label("posts"))
    with store.reading() as db:
        rows = db.execute(groups.group_by(posts.c.status, posts.c.band)).all()
        stored = db.execute(_COUNT.where(~posts.c.purged)).scalar_one()
    undecided = {row.band: row.posts for row in rows if row.status == "open"}
    return Tally(
        stored=stored,
        statements=undecided.get(Band.STATEMENT, 0),
        flagged=undecided.get(Band.SUICIDE_HEAD, 0) + undecided.get(Band.OTHER_HEAD, 0),
        cannot_assess=undecided.get(Band.CANNOT_ASSESS, 0),
        not_flagged=undecided.get(Band.NOT_FLAGGED, 0),
        decided=sum(row.posts for row in rows if row.status != "open" and row.band is not None),
        escalations=sum(row.posts for row in rows if row.status == "escalated"),
    )


def count_posts(store: Store, view: View, reviewer: str) -> int:
    with store.reading() as db:
        return db.execute(_COUNT.where(*_conditions(view, reviewer))).scalar_one()


def count_statements(store: Store, view: View, reviewer: str) -> tuple[int, int]:
    """Undecided posts with an own or unclear statement: those in this view, and those outside."""
    urgent = _COUNT.where(_IS_OPEN, posts.c.band == Band.STATEMENT)
    with store.reading() as db:
        inside = db.execute(urgent.where(*_conditions(view, reviewer))).scalar_one()
        return inside, db.execute(urgent).scalar_one() - inside


def list_posts(store: Store, view: View, reviewer: str, limit: int, start: int = 0) -> list[Line]:
    with store.reading() as db:
        ids = db.scalars(_ordered(view, reviewer).limit(limit).offset(start))
        return read_lines(db, list(ids), view.head)


def take_next(store: Store, view: View, seat: Seat, passed: Collection[int] = ()) -> int | None:
    """Claim the first post that is not open elsewhere. The reviewer's skipped posts come last."""
    with store.writing() as db:
        db.execute(sa.delete(claims).where(claims.c.tab == seat.tab))
        post_id = _first_free(db, view, seat, passed)
        if post_id is not None:
            _claim(db, post_id, seat)
    return post_id


def peek_next(store: Store, view: View, seat: Seat, passed: Collection[int]) -> int | None:
    """The post that `take_next` would give now."""
    with store.reading() as db:
        return _first_free(db, view, seat, passed)


def hold(store: Store, post_id: int, seat: Seat) -> str | None:
    """Claim this post, or keep it. If it is open elsewhere, return that reviewer's name instead."""
    with store.writing() as db:
        db.execute(sa.delete(claims).where(claims.c.tab == seat.tab))
        others = sa.select(claims.c.reviewer).where(claims.c.until > now())
        holder: str | None = db.scalar(others.where(claims.c.post_id == post_id))
        if holder is None:
            _claim(db, post_id, seat)
    return holder


def release(store: Store, tab: str | None) -> None:
    """Free the post of a tab that has closed, or of every tab."""
    with store.writing() as db:
        db.execute(sa.delete(claims).where(sa.true() if tab is None else claims.c.tab == tab))


def _claim(db: sa.Connection, post_id: int, seat: Seat) -> None:
    db.execute(sa.delete(claims).where(claims.c.post_id == post_id))
    claim = {"reviewer": checked_name(seat.reviewer), "tab": seat.tab, "until": now() + CLAIM_LASTS}
    db.execute(sa.insert(claims).values(post_id=post_id, **claim))


def _first_free(db: sa.Connection, view: View, seat: Seat, passed: Collection[int]) -> int | None:
    reviewer = checked_name(seat.reviewer)
    held = sa.select(claims.c.post_id).where(claims.c.tab != seat.tab, claims.c.until > now())
    free = _ordered(view, reviewer).where(posts.c.id.not_in(held), posts.c.id.not_in(passed))
    skips = sa.select(log.c.post_id).where(
        log.c.reviewer == reviewer,
        log.c.at > now() - SKIP_LASTS,
        log.c.action == "skip",
        ~IS_UNDONE,
    )
    last_skip = skips.with_only_columns(sa.func.max(log.c.id)).where(log.c.post_id == posts.c.id)
    unskipped = free.where(posts.c.id.not_in(skips))
    skipped = free.where(posts.c.id.in_(skips)).order_by(None).order_by(last_skip.scalar_subquery())
    post_id: int | None = db.scalar(unskipped.limit(1)) or db.scalar(skipped.limit(1))
    return post_id


def _ordered(view: View, reviewer: str) -> sa.Select[Any]:
    chosen = sa.select(posts.c.id).where(*_conditions(view, reviewer))
    if view.pile in BLIND_PILES:  # at random, so that a pile read in part is still a fair sample
        return chosen.order_by(posts.c.draw)
    if view.order != "priority":
        return chosen.order_by(WHEN.desc() if view.order == "newest" else WHEN, posts.c.id)
    band = (posts.c.band != Band.STATEMENT) if view.head else posts.c.band
    # A statement without a score may be the most urgent of all.
    return chosen.order_by(band, score_of(view.head).desc().nulls_first(), WHEN, posts.c.id)


def _conditions(view: View, reviewer: str) -> list[sa.ColumnElement[bool]]:
    conditions = [_in_pile(view.pile, checked_name(reviewer))]
    if view.pile != "escalations":  # those stay in sight even when the post is purged
        conditions.append(posts.c.band.is_not(None))
    if view.head:
        flagged = sa.select(scores.c.post_id).select_from(SCORES_WITH_HEADS)
        by_head = posts.c.id.in_(flagged.where(scores.c.head == view.head, IS_FLAGGED))
        conditions.append(by_head | (posts.c.band == Band.STATEMENT))
    if view.tag:
        conditions.append(posts.c.id.in_(sa.select(tags.c.post_id).where(tags.c.tag == view.tag)))
    if view.status:
        conditions.append(posts.c.status == view.status)
    if view.batch is not None:
        conditions.append(in_batch(view.batch))
    if search := storable(view.search).strip():
        found = contents.c.searchable.contains(searchable(search), autoescape=True)
        in_text = sa.exists().where(contents.c.post_id == posts.c.id, found)
        conditions.append((posts.c.source_id == search) | (posts.c.author == search) | in_text)
    return conditions


def _in_pile(pile: Pile, reviewer: str) -> sa.ColumnElement[bool]:
    return {
        "to_read": _IS_OPEN & (posts.c.band <= Band.CANNOT_ASSESS),
        "cannot_assess": _IS_OPEN & posts.c.cannot_assess.is_not(None),
        "escalations": posts.c.status == "escalated",
        "second_reads": (posts.c.first_reader != reviewer) & posts.c.second_reader.is_(None),
        "disagreements": posts.c.disputed.is_(True),
        "sample": _IS_OPEN & posts.c.id.in_(sa.select(sample_posts.c.post_id)),
        "all": sa.true(),
    }[pile]
