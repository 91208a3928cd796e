"""Scores slices of the shards. One process and each Ray worker do it with this same class."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from postlens.core.errors import PostlensError
from postlens.core.scoring.rows import ScoreRow, assessed_row, rejected_row
from postlens.core.scoring.shards import Shard, Slice
from postlens.core.tables.posts import PostRow, read_posts
from postlens.core.tables.reading import open_table

if TYPE_CHECKING:
    from postlens.core.analyzer import Analyzer

BATCH_POSTS = 256
BATCH_CHARACTERS = 400_000  # so that a run of very long posts takes no more memory


@dataclass(frozen=True)
class Job:
    root: Path  # the file or folder that the user named
    shards: tuple[Shard, ...]
    bundle: Path
    bundle_version: str


class Scorer:
    """Keeps its place in the open shard, so slices that come in order cost one pass in all."""

    def __init__(self, job: Job, threads: int | None = None) -> None:
        self._job = job
        self._threads = threads
        self._posts: Iterator[PostRow] = iter(())
        self._shard: int | None = None
        self._position = 0

    def score(self, part: Slice) -> list[ScoreRow]:
        shard = self._job.shards[part.shard]
        shard.check_unchanged()
        heads = list(self._analyzer.bundle.heads)
        rows = []
        for batch in _batches(self._read(part)):
            assessed = iter(
                self._analyzer.assess([post.text for post in batch if not post.problem])
            )
            for post in batch:
                post_id = post.id or self._place(shard, post)
                if post.problem:
                    rows.append(rejected_row(post_id, post.problem, heads))
                else:
                    rows.append(assessed_row(post_id, next(assessed), heads))
        shard.check_unchanged()
        return rows

    @cached_property
    def _analyzer(self) -> "Analyzer":
        from postlens.core.analyzer import Analyzer

        analyzer = Analyzer.load(self._job.bundle, threads=self._threads)
        if analyzer.bundle.version != self._job.bundle_version:
            raise PostlensError(
                f"The bundle {self._job.bundle} has changed, or differs between machines. "
                "Put the same one everywhere and run the command again."
            )
        return analyzer

    def _read(self, part: Slice) -> Iterator[PostRow]:
        if part.shard != self._shard or part.start < self._position:
            shard = self._job.shards[part.shard]
            self._posts = read_posts(open_table(shard.path), shard.columns)
            self._shard, self._position = part.shard, 0
        skipped, self._position = self._position, part.stop
        return islice(self._posts, part.start - skipped, part.stop - skipped)

    def _place(self, shard: Shard, post: PostRow) -> str:
        """Stands in for a missing id, and cannot be mistaken for another row's."""
        if shard.path != self._job.root:
            return f"{shard.path.relative_to(self._job.root).as_posix()} row {post.number}"
        return f"row {post.number}" if shard.columns.id else str(post.number)


def _batches(posts: Iterable[PostRow]) -> Iterator[list[PostRow]]:
    batch: list[PostRow] = []
    characters = 0
    for post in posts:
        batch.append(post)
        characters += len(post.text)
        if len(batch) == BATCH_POSTS or characters >= BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
