"""Removing a batch or an author. The log keeps its lines and the original ids, and no words."""

from dataclasses import dataclass

import sqlalchemy as sa

from postlens.core.errors import PostlensError
from postlens.core.review.authors import Pseudonyms
from postlens.core.review.batches import check_batch, in_batch
from postlens.core.review.decisions import log_event
from postlens.core.review.schema import (
    batch_rows,
    batches,
    claims,
    contents,
    log,
    notes,
    posts,
    scores,
    tags,
)
from postlens.core.review.store import SCRUB_DUE, Store, now, storable, write_setting

_CLEARED = "fingerprint author posted_at scorer cannot_assess statement band head score".split()


@dataclass(frozen=True)
class Purge:
    """What a purge would remove, for a lead to see first."""

    batch_id: int | None
    author: str | None  # the pseudonym
    posts: int
    in_other_batches: int
    open_escalations: int

    def __str__(self) -> str:
        parts = [f"This removes the text, scores and notes of {self.posts:,} posts, for good."]
        if self.in_other_batches:
            parts.append(
                f"Also in another batch, and removed there too: {self.in_other_batches:,}."
            )
        if self.open_escalations:
            parts.append(f"With an escalation still open: {self.open_escalations:,}.")
        return " ".join(parts)


def plan_batch_purge(store: Store, batch_id: int) -> Purge:
    check_batch(store, batch_id)
    return _plan(store, batch_id, None)


def plan_author_purge(store: Store, author: str) -> Purge:
    """`author` is the name in the imported file, or the pseudonym that the queue shows."""
    plan = _plan(store, None, storable(author).strip())
    if not plan.posts:
        plan = _plan(store, None, Pseudonyms(store).of(author))
    if not plan.posts:
        store.scrub()  # in case this is a second try, after a purge that was cut short
        raise PostlensError("No stored post is by that author. Check the name or the pseudonym.")
    return plan


def purge(store: Store, plan: Purge, who: str, *, is_lead: bool) -> int:
    """Return how many posts were purged, once their text has left the database's files."""
    if not is_lead:
        raise PostlensError("Only a lead can purge. Ask one of your team's leads.")
    chosen = _chosen(plan.batch_id, plan.author)
    ids = sa.select(posts.c.id).where(chosen)
    with store.writing() as db:
        of_posts = sa.select(log.c.id).where(log.c.post_id.in_(ids))
        db.execute(sa.delete(notes).where(notes.c.log_id.in_(of_posts)))
        for table in (contents, scores, tags, claims):
            db.execute(sa.delete(table).where(table.c.post_id.in_(ids)))
        emptied = sa.update(posts).where(chosen).values(dict.fromkeys(_CLEARED) | {"purged": True})
        count = db.execute(emptied).rowcount
        if plan.batch_id is not None:
            batch = sa.update(batches).where(batches.c.id == plan.batch_id)
            db.execute(batch.values(purged_at=now(), digest=None))
        subject = plan.author or f"batch {plan.batch_id}"
        log_event(db, who, "purge", f"{subject}: {count} posts")
        write_setting(db, SCRUB_DUE, now().isoformat())
    store.scrub()
    return count


def _chosen(batch_id: int | None, author: str | None) -> sa.ColumnElement[bool]:
    return ~posts.c.purged & (posts.c.author == author if batch_id is None else in_batch(batch_id))


def _plan(store: Store, batch_id: int | None, author: str | None) -> Purge:
    elsewhere = sa.exists().where(
        batch_rows.c.post_id == posts.c.id, batch_rows.c.batch_id != batch_id
    )
    count = sa.func.count()
    counts = sa.select(
        count,
        count.filter(sa.false() if batch_id is None else elsewhere),
        count.filter(posts.c.status == "escalated"),
    )
    with store.reading() as db:
        found = db.execute(counts.select_from(posts).where(_chosen(batch_id, author))).one()
    return Purge(batch_id, author, *found)
