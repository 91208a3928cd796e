"""The append-only log. A decision is on disk before its function returns."""

from dataclasses import asdict, dataclass
from typing import Any

import sqlalchemy as sa

from postlens.core.errors import PostlensError
from postlens.core.review.schema import Band, log, notes, posts
from postlens.core.review.standing import VERDICTS, Action, Decision, standing_after
from postlens.core.review.store import Store, now, storable

LONGEST_NOTE = 5_000
LONGEST_NAME = 200

_undo = log.alias("undo")
IS_UNDONE = sa.exists().where(_undo.c.undoes == log.c.id)
_DECISIONS = sa.select(
    *log.c["id", "at", "reviewer", "action", "post_id", "owner"],
    notes.c.text.label("note"),
    log.c.independent,
    IS_UNDONE.label("undone"),
).outerjoin_from(log, notes)


@dataclass(frozen=True)
class Shown:
    """A post as it was put to the reviewer, whatever has changed in the store since."""

    post_id: int
    bundle_version: str | None
    band: Band | None
    head: str | None
    score: float | None
    threshold: float | None
    blind: bool  # the score was hidden
    independent: bool  # no verdict was in view


def decide(
    store: Store, shown: Shown, reviewer: str, action: Action, note: str = "", owner: str = ""
) -> Decision:
    """Record a decision. An escalation belongs to `owner`, or else to the reviewer."""
    reviewer, note = checked_name(reviewer), storable(note).strip()
    if len(note) > LONGEST_NOTE:
        raise PostlensError(f"A note holds up to {LONGEST_NOTE:,} characters. Split it in two.")
    if action == "note" and not note:
        raise PostlensError("The note is empty. Write something first.")
    new_owner = (
        checked_name(owner.strip() or reviewer) if action in ("escalate", "assign") else None
    )
    with store.writing() as db:
        history = read_history(db, shown.post_id)
        if repeated := _repeat_of(history, reviewer, action, note, new_owner):
            return repeated
        if action in ("assign", "close") and not standing_after(history).owner:
            raise PostlensError("This post has no open escalation. Someone may have closed it.")
        log_id = _append(db, reviewer, action, owner=new_owner, **asdict(shown))
        if note and not db.scalar(sa.select(posts.c.purged).where(posts.c.id == shown.post_id)):
            db.execute(sa.insert(notes).values(log_id=log_id, text=note))
        return _settle(db, shown.post_id)


def undo(store: Store, reviewer: str, decision_id: int) -> Decision:
    """Take back one of the reviewer's own decisions, by adding a record that says so."""
    reviewer = checked_name(reviewer)
    with store.writing() as db:
        found = db.execute(_undoable(reviewer).where(log.c.id == decision_id)).first()
        if found is None:
            raise PostlensError("That decision is already undone, or is not yours to undo.")
        _append(db, reviewer, "undo", post_id=found.post_id, undoes=decision_id)
        return _settle(db, found.post_id)


def last_decision(store: Store, reviewer: str) -> Decision | None:
    """The reviewer's latest decision that still stands, notes aside."""
    latest = _undoable(reviewer).where(log.c.action != "note")
    with store.reading() as db:
        found = db.execute(latest.order_by(log.c.at.desc(), log.c.id.desc()).limit(1)).first()
    return Decision(**found._mapping) if found else None


def read_history(db: sa.Connection, post_id: int) -> list[Decision]:
    rows = db.execute(_DECISIONS.where(log.c.post_id == post_id).order_by(log.c.id))
    return [Decision(**row) for row in rows.mappings()]


def log_event(db: sa.Connection, who: str, action: str, detail: str) -> None:
    """Record something that was done to the store as a whole."""
    _append(db, checked_name(who), action, detail=detail)


def checked_name(name: str) -> str:
    name = " ".join(storable(name).split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise PostlensError(f"The log needs a name of 1 to {LONGEST_NAME} characters. Give one.")
    return name


def _undoable(reviewer: str) -> sa.Select[*tuple[Any, ...]]:
    return _DECISIONS.where(
        log.c.reviewer == reviewer, log.c.post_id.is_not(None), log.c.action != "undo", ~IS_UNDONE
    )


def _repeat_of(
    history: list[Decision], reviewer: str, action: Action, note: str, owner: str | None
) -> Decision | None:
    """A key that was pressed twice, or in two tabs, makes one decision."""
    if not history or action not in (*VERDICTS, "note", "close"):
        return None
    last = history[-1]
    same = (last.reviewer, last.action, last.note or "", last.owner)
    is_repeat = same == (reviewer, action, note, owner)
    return last if is_repeat and not standing_after(history).disputed else None


def _append(db: sa.Connection, reviewer: str, action: str, **columns: Any) -> int:
    line = sa.insert(log).values(at=now(), reviewer=reviewer, action=action, **columns)
    log_id: int = db.execute(line.returning(log.c.id)).scalar_one()
    return log_id


def _settle(db: sa.Connection, post_id: int) -> Decision:
    """Bring the post's standing up to date, and return the newest line of its history."""
    history = read_history(db, post_id)
    standing = asdict(standing_after(history))
    db.execute(sa.update(posts).where(posts.c.id == post_id).values(standing))
    return history[-1]
