"""The phrase behind a flag, so that false alarms can be grouped by it."""

from typing import TYPE_CHECKING

import sqlalchemy as sa

from postlens.core.records import Explanation
from postlens.core.review.schema import Band, contents, posts
from postlens.core.review.store import Store, searchable

if TYPE_CHECKING:
    from postlens.core import Analyzer

IS_FALSE_ALARM = (posts.c.status == "dismissed") & (posts.c.band <= Band.OTHER_HEAD)
# The cause of a statement is its own words, which need no explanation.
LACKS_CAUSE = (posts.c.band != Band.STATEMENT) & contents.c.cause_head.is_distinct_from(
    posts.c.head
)


def cause_of(text: str, explanation: Explanation) -> str | None:
    """The word that raises the score most, or the whole mention that it is part of."""
    strongest = max(explanation.words, key=lambda word: word.effect, default=None)
    if strongest is None or strongest.effect <= 0:
        return None
    around = (
        mention
        for mention in explanation.assessment.mentions
        if mention.found_by == "rule" and mention.start <= strongest.start < mention.end
    )
    phrase = next(around, None) or strongest
    return searchable(text[phrase.start : phrase.end])


def save_cause(store: Store, post_id: int, head: str, cause: str | None) -> None:
    with store.writing() as db:
        update = sa.update(contents).where(contents.c.post_id == post_id)
        db.execute(update.values(cause=cause, cause_head=head))


def trace_next_false_alarm(store: Store, analyzer: "Analyzer") -> bool:
    """Find the cause of one false alarm that has none yet. False when none is left."""
    untraced = sa.select(posts.c.id, posts.c.head, contents.c.text).join_from(posts, contents)
    known_head = posts.c.head.in_(list(analyzer.bundle.heads))
    with store.reading() as db:
        post = db.execute(untraced.where(IS_FALSE_ALARM, LACKS_CAUSE, known_head).limit(1)).first()
    if post is None:
        return False
    cause = cause_of(post.text, analyzer.explain(post.text, head=post.head))
    save_cause(store, post.id, post.head, cause)
    return True
