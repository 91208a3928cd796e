"""From a file's rows to stored posts. Each row's outcome is recorded, and no post is doubled."""

import hashlib
import json
import random
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from postlens.core.errors import PostlensError
from postlens.core.review.authors import Pseudonyms
from postlens.core.review.decisions import checked_name, log_event
from postlens.core.review.schema import batch_rows, batches, contents, posts
from postlens.core.review.standing import Standing
from postlens.core.review.store import Store, now, searchable, storable
from postlens.core.tables.columns import Columns, guess_columns
from postlens.core.tables.posts import PostRow, read_posts
from postlens.core.tables.reading import Table, open_table

EXAMPLE_FILE = Path(__file__).with_name("example_posts.csv")
EXAMPLE_NAME = "Example posts (invented)"
DUPLICATE = "This post is already in the store."
REUSED_ID = "Another post has this id. Both are kept."
LONGEST_ID = 500

# A transaction this small keeps no reviewer waiting.
_CHUNK_ROWS = 200
_CHUNK_CHARACTERS = 1_000_000


def import_table(store: Store, table: Table, columns: Columns, who: str, name: str = "") -> int:
    """Store the posts, not yet scored, and return the batch's id.

    If an import of the same rows was cut short, this continues it.
    """
    # Reading to the end first means that a file which is refused leaves nothing behind.
    count, digest, has_authors = _survey(read_posts(table, columns))
    if not count:
        raise PostlensError(f"{table.path.name} has no rows under its header. Choose another file.")
    pseudonyms = Pseudonyms(store) if has_authors else None
    batch_id = _open_batch(store, storable(name or table.path.name), who, count, digest)
    this_batch = batches.c.id == batch_id
    rows = (_cleaned(row, pseudonyms) for row in read_posts(table, columns))
    for chunk in _chunks(rows):
        with store.writing() as db:
            batch = db.execute(sa.select(batches).where(this_batch)).one()
            if batch.purged_at:
                raise PostlensError("The batch was purged while it was being read. Import it anew.")
            if unread := [row for row in chunk if row.number > batch.rows_read]:
                _store_rows(db, batch_id, unread)
                db.execute(sa.update(batches).where(this_batch).values(rows_read=unread[-1].number))
    return batch_id


def import_example(store: Store, who: str) -> int:
    table = open_table(EXAMPLE_FILE)
    return import_table(store, table, guess_columns(table), who, EXAMPLE_NAME)


def _survey(rows: Iterable[PostRow]) -> tuple[int, str, bool]:
    count, digest, has_authors = 0, hashlib.sha256(), False
    for row in rows:
        count += 1
        digest.update(_hash(row.id, row.text, row.author, row.date).encode())
        has_authors |= row.author is not None
    return count, digest.hexdigest(), has_authors


def _open_batch(store: Store, name: str, who: str, count: int, digest: str) -> int:
    unfinished = sa.select(batches.c.id).where(
        batches.c.digest == digest, batches.c.rows_read < batches.c.rows_in_file
    )
    new = sa.insert(batches).values(
        name=name,
        imported_by=checked_name(who),
        imported_at=now(),
        rows_in_file=count,
        rows_read=0,
        digest=digest,
    )
    with store.writing() as db:
        batch_id: int | None = db.scalar(unfinished)
        if batch_id is None:
            batch_id = int(db.execute(new.returning(batches.c.id)).scalar_one())
            log_event(db, who, "import", f"batch {batch_id}, {name}: {count} rows")
    return batch_id


def _cleaned(row: PostRow, pseudonyms: Pseudonyms | None) -> PostRow:
    if row.id and len(row.id) > LONGEST_ID:
        problem = f"The id is over {LONGEST_ID} characters. Check which column holds the ids."
        row = replace(row, id=None, problem=problem)
    author = pseudonyms.of(row.author) if pseudonyms and row.author else None
    return replace(row, id=row.id and storable(row.id), text=storable(row.text), author=author)


def _chunks(rows: Iterable[PostRow]) -> Iterator[list[PostRow]]:
    chunk, characters = [], 0
    for row in rows:
        chunk.append(row)
        characters += len(row.text)
        if len(chunk) == _CHUNK_ROWS or characters >= _CHUNK_CHARACTERS:
            yield chunk
            chunk, characters = [], 0
    if chunk:
        yield chunk


def _store_rows(db: sa.Connection, batch_id: int, rows: list[PostRow]) -> None:
    candidates = {row.number: _fingerprints(row) for row in rows if not row.problem}
    stored = sa.select(*posts.c["id", "fingerprint", "author", "posted_at"]).where(
        posts.c.fingerprint.in_([mark for marks in candidates.values() for mark in marks])
    )
    known = {post["fingerprint"]: dict(post) for post in db.execute(stored).mappings()}
    taken = sa.select(posts.c.source_id).where(
        posts.c.source_id.in_([row.id for row in rows if row.id]), ~posts.c.purged
    )
    taken_ids = set(db.scalars(taken.distinct()))
    last_id = db.scalar(sa.select(sa.func.max(posts.c.id))) or 0  # safe, as writers take turns

    new_posts: list[dict[str, Any]] = []
    new_contents, outcomes, completed = [], [], []
    for row in rows:
        source_id = row.id or f"row {row.number}"
        post_id, outcome, reason = None, "rejected", row.problem
        if not row.problem:
            usual, by_author = candidates[row.number]
            first_author = known.get(usual, {}).get("author")
            is_another_author = first_author and row.author and first_author != row.author
            fingerprint = by_author if is_another_author else usual
            if post := known.get(fingerprint):
                outcome, reason = "duplicate", DUPLICATE
                if (row.author and not post["author"]) or (row.date and not post["posted_at"]):
                    post["author"] = post["author"] or row.author
                    post["posted_at"] = post["posted_at"] or row.date
                    completed.append(post)
            else:
                outcome, reason = "new", REUSED_ID if row.id in taken_ids else None
                post = _new_post(last_id + len(new_posts) + 1, source_id, fingerprint, row)
                known[fingerprint] = post
                taken_ids.add(source_id)
                new_posts.append(post)
                new_contents.append(
                    {"post_id": post["id"], "text": row.text, "searchable": searchable(row.text)}
                )
            post_id = post["id"]
        outcomes.append(
            {"batch_id": batch_id, "number": row.number, "source_id": source_id}
            | {"post_id": post_id, "outcome": outcome, "reason": reason}
        )

    for table, values in ((posts, new_posts), (contents, new_contents), (batch_rows, outcomes)):
        if values:
            db.execute(sa.insert(table), values)
    for post in completed:  # an earlier import left out the author or the date
        update = sa.update(posts).where(posts.c.id == post["id"])
        db.execute(update.values(author=post["author"], posted_at=post["posted_at"]))


def _new_post(post_id: int, source_id: str, fingerprint: str, row: PostRow) -> dict[str, Any]:
    return asdict(Standing()) | {
        "id": post_id,
        "source_id": source_id,
        "fingerprint": fingerprint,
        "author": row.author,
        "posted_at": row.date,
        "imported_at": now(),
        "draw": random.random(),
        "purged": False,
    }


def _fingerprints(row: PostRow) -> tuple[str, str]:
    """What makes a post the same post, and the same for when two authors share id and words."""
    words = " ".join(row.text.split())  # saving a file again can change its line ends
    identity = (row.id, words) if row.id else (None, words, row.author, row.date)
    return _hash(*identity), _hash(*identity, row.author)


def _hash(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, default=str).encode()).hexdigest()
