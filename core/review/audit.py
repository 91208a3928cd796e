"""How good the flags are, by the reviewers' verdicts: precision, false alarms and misses."""

import random
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from postlens.core.errors import PostlensError
from postlens.core.evaluation.intervals import Estimate, share
from postlens.core.review.assessments import stored_assessment
from postlens.core.review.batches import in_batch
from postlens.core.review.causes import IS_FALSE_ALARM, LACKS_CAUSE
from postlens.core.review.decisions import log_event
from postlens.core.review.ranking import IS_FLAGGED, SCORES_WITH_HEADS, read_heads
from postlens.core.review.schema import Band, contents, posts, sample_posts, samples, scores
from postlens.core.review.store import Store, now, searchable

STATEMENTS = "Own or unclear statement"

_DECIDED = sa.func.count(posts.c.needs_attention)
_CONFIRMED = sa.func.count().filter(posts.c.needs_attention)


@dataclass(frozen=True)
class Precision:
    title: str  # of a head, or STATEMENTS
    flagged: int
    decided: int
    confirmed: int  # or escalated

    @property
    def estimate(self) -> Estimate | None:
        return share(self.confirmed, self.decided) if self.decided else None


@dataclass(frozen=True)
class FalseAlarm:
    phrase: str | None  # None where no word raised the score
    raised_by: str  # a head's title, or STATEMENTS
    source_ids: tuple[str, ...]


@dataclass(frozen=True)
class Sample:
    id: int
    drawn_at: datetime
    batch_id: int | None
    population: int  # the unflagged posts that nobody had decided
    size: int
    read: int
    missed: int

    @property
    def rate(self) -> Estimate | None:
        return share(self.missed, self.read) if self.read else None

    @property
    def misses(self) -> Estimate | None:
        """In the whole population: those found, plus their rate among the posts not read."""
        if (rate := self.rate) is None:
            return None
        unread = self.population - self.read
        return Estimate(*(self.missed + unread * p for p in (rate.value, rate.low, rate.high)))


@dataclass(frozen=True)
class Disagreement:
    post_id: int
    source_id: str
    first_reader: str
    first_verdict: str
    second_reader: str
    second_verdict: str
    is_open: bool  # nobody has yet decided it with both reads in view


def precision_by_head(store: Store) -> list[Precision]:
    """At today's thresholds. A verdict counts for every head that flags the post."""
    counts = (sa.func.count(), _DECIDED, _CONFIRMED)
    by_head = (
        sa.select(scores.c.head, *counts)
        .select_from(SCORES_WITH_HEADS.join(posts, posts.c.id == scores.c.post_id))
        .where(IS_FLAGGED)
        .group_by(scores.c.head)
    )
    with store.reading() as db:
        statements = db.execute(sa.select(*counts).where(posts.c.band == Band.STATEMENT)).one()
        found = {name: rest for name, *rest in db.execute(by_head)}
        return [Precision(STATEMENTS, *statements)] + [
            Precision(head.title, *found.get(name, (0, 0, 0)))
            for name, head in read_heads(db).items()
        ]


def false_alarms(store: Store) -> list[FalseAlarm]:
    """Flagged posts that were dismissed, by phrase, the commonest first."""
    alarms = sa.select(posts.c.source_id).join_from(posts, contents).where(IS_FALSE_ALARM)
    alarms = alarms.order_by(posts.c.id)
    is_statement = posts.c.band == Band.STATEMENT
    groups: dict[tuple[str | None, str], list[str]] = defaultdict(list)
    with store.reading() as db:
        heads = read_heads(db)
        stated = alarms.add_columns(contents.c.text, contents.c.assessment).where(is_statement)
        for source_id, text, stored in db.execute(stated):
            assessment = stored_assessment(stored, heads)
            words = next(
                found.mention
                for found in assessment.statements
                if found.context == assessment.statement
            )
            groups[searchable(text[words.start : words.end]), STATEMENTS].append(source_id)
        traced = alarms.add_columns(contents.c.cause, posts.c.head)
        for source_id, cause, head in db.execute(traced.where(~is_statement, ~LACKS_CAUSE)):
            groups[cause, heads[head].title].append(source_id)
    found = (FalseAlarm(*group, tuple(ids)) for group, ids in groups.items())
    return sorted(found, key=lambda alarm: -len(alarm.source_ids))


def untraced_false_alarms(store: Store) -> int:
    untraced = sa.select(sa.func.count()).join_from(posts, contents)
    with store.reading() as db:
        return db.execute(untraced.where(IS_FALSE_ALARM, LACKS_CAUSE)).scalar_one()


def draw_sample(store: Store, who: str, size: int, batch_id: int | None = None) -> int:
    """Draw undecided, unflagged posts at random, and return how many were drawn."""
    unflagged = sa.select(posts.c.id).where(
        posts.c.status == "open", posts.c.band == Band.NOT_FLAGGED
    )
    if batch_id is not None:
        unflagged = unflagged.where(in_batch(batch_id))
    with store.writing() as db:
        population = db.scalars(unflagged).all()
        if not population:
            raise PostlensError("No unflagged post is left undecided, so there is none to sample.")
        drawn = random.sample(population, min(size, len(population)))
        new = sa.insert(samples).values(
            drawn_at=now(), batch_id=batch_id, population=len(population)
        )
        sample_id = db.execute(new.returning(samples.c.id)).scalar_one()
        db.execute(sa.insert(sample_posts), [{"sample_id": sample_id, "post_id": i} for i in drawn])
        log_event(db, who, "sample", f"sample {sample_id}: {len(drawn)} of {len(population)} posts")
    return len(drawn)


def list_samples(store: Store) -> list[Sample]:
    """Newest first."""
    size = sa.func.count().filter(~posts.c.purged | posts.c.needs_attention.is_not(None))
    counted = (
        sa.select(samples, size, _DECIDED, _CONFIRMED)
        .select_from(samples.join(sample_posts).join(posts))
        .group_by(*samples.c)
    )
    with store.reading() as db:
        return [Sample(*row) for row in db.execute(counted.order_by(samples.c.id.desc()))]


def disagreements(store: Store) -> list[Disagreement]:
    """Posts whose first two reads differ on whether it needs attention, open ones first."""
    reads = posts.c["first_reader", "first_verdict", "second_reader", "second_verdict"]
    differ = (posts.c.first_verdict == "dismiss") != (posts.c.second_verdict == "dismiss")
    chosen = sa.select(
        posts.c.id.label("post_id"), posts.c.source_id, *reads, posts.c.disputed.label("is_open")
    ).where(differ)
    with store.reading() as db:
        rows = db.execute(chosen.order_by(posts.c.disputed.desc(), posts.c.id))
        return [Disagreement(**row) for row in rows.mappings()]
