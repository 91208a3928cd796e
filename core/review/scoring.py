"""Scoring stored posts, a few at a time. What is left to do is in the store, so it resumes."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import sqlalchemy as sa
from filelock import FileLock

from postlens.core.paths import home_folder
from postlens.core.records import NEUTRAL_BASELINE, Assessment, Coverage
from postlens.core.review.ranking import followed_bundle, rank
from postlens.core.review.schema import contents, posts, scores, tags
from postlens.core.review.store import Store

if TYPE_CHECKING:
    from postlens.core import Analyzer

FAILED = "Scoring failed on this post. Read it yourself."

# Little enough that a crash wastes seconds, and that other users of the analyzer get their turn.
_CHUNK_POSTS = 64
_CHUNK_CHARACTERS = 40_000


@dataclass(frozen=True)
class Backlog:
    unscored: int  # not in the queue yet
    outdated: int  # in the queue, with the scores of an earlier bundle

    @property
    def total(self) -> int:
        return self.unscored + self.outdated


def backlog(store: Store) -> Backlog:
    with store.reading() as db:
        counts = (
            db.execute(sa.select(sa.func.count()).where(due)).scalar_one() for due in _due(db)
        )
        return Backlog(*counts)


def score_next(store: Store, analyzer: "Analyzer") -> int:
    """Score the next few posts, after `follow_bundle`. Returns how many; 0 when all are done."""
    # Saving twice is harmless. The lock only stops the CLI and the dashboard doing the same work.
    with FileLock(home_folder() / "scoring.lock"):
        with store.reading() as db:
            followed = followed_bundle(db)
            if followed is None or followed.version != analyzer.bundle.version:
                return 0
            texts = _next_texts(db)
        if texts:
            assessments = _assess(analyzer, list(texts.values()))
            save_assessments(store, followed.scorer, dict(zip(texts, assessments, strict=True)))
    return len(texts)


def save_assessments(store: Store, scorer: str, assessments: dict[int, Assessment]) -> None:
    with store.writing() as db:
        alive = sa.select(posts.c.id, posts.c.scorer).where(
            posts.c.id.in_(assessments), ~posts.c.purged
        )
        earlier = {post.id: post.scorer for post in db.execute(alive)}
        db.execute(sa.update(posts).where(posts.c.id.in_(earlier)).values(scorer=scorer))
        # A failure must not wipe out a statement that an earlier bundle found.
        fresh = {
            post_id: assessments[post_id]
            for post_id, earlier_scorer in earlier.items()
            if assessments[post_id].reason != FAILED or not earlier_scorer
        }
        if fresh:
            _replace_results(db, fresh)
            rank(db, posts.c.id.in_(fresh))


def _replace_results(db: sa.Connection, assessments: dict[int, Assessment]) -> None:
    found = assessments.items()
    db.execute(
        sa.update(posts).where(posts.c.id == sa.bindparam("post")),
        [{"post": key, "cannot_assess": a.reason, "statement": a.statement} for key, a in found],
    )
    db.execute(
        sa.update(contents).where(contents.c.post_id == sa.bindparam("post")),
        [{"post": key, "assessment": a.to_dict(), "cause_head": None} for key, a in found],
    )
    score_rows = [
        {"post_id": key, "head": name, "score": head.score}
        for key, assessment in found
        for name, head in assessment.heads.items()
    ]
    tag_rows = [
        {"post_id": key, "tag": tag}
        for key, assessment in found
        for tag in {mention.tag for mention in assessment.mentions}
    ]
    for table, rows in ((scores, score_rows), (tags, tag_rows)):
        db.execute(sa.delete(table).where(table.c.post_id.in_(assessments)))
        if rows:
            db.execute(sa.insert(table), rows)


def _due(db: sa.Connection) -> tuple[sa.ColumnElement[bool], sa.ColumnElement[bool]]:
    followed = followed_bundle(db)
    scorer = followed.scorer if followed else ""
    outdated = (posts.c.scorer < scorer) | (posts.c.scorer > scorer)  # != would skip the index
    return posts.c.scorer.is_(None) & ~posts.c.purged, outdated & ~posts.c.purged


def _next_texts(db: sa.Connection) -> dict[int, str]:
    unscored, outdated = _due(db)
    chosen = sa.select(posts.c.id).limit(_CHUNK_POSTS)
    ids = (
        db.scalars(chosen.where(unscored).order_by(posts.c.id)).all()
        or db.scalars(chosen.where(outdated, posts.c.status == "open")).all()
        or db.scalars(chosen.where(outdated)).all()
    )
    stored = sa.select(contents.c.post_id, contents.c.text).where(contents.c.post_id.in_(ids))
    texts, characters = {}, 0
    for post_id, text in db.execute(stored.order_by(contents.c.post_id)).all():
        texts[post_id] = text
        characters += len(text)
        if characters >= _CHUNK_CHARACTERS:
            break
    return texts


def _assess(analyzer: "Analyzer", texts: list[str]) -> list[Assessment]:
    """One post that breaks the analyzer goes to a person, and holds up no other."""
    try:
        return analyzer.assess(texts)
    except Exception:
        analyzer.assess([NEUTRAL_BASELINE])  # raises if the fault is not the post's
        if len(texts) > 1:
            return [_assess(analyzer, [text])[0] for text in texts]
        version = analyzer.bundle.version
        return [Assessment("cannot_assess", FAILED, {}, (), (), Coverage(0, 0), version)]
