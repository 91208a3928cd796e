"""Where the work is done."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Protocol

from postlens.core.scoring.rows import ScoreRow
from postlens.core.scoring.scorer import BATCH_POSTS, Job, Scorer
from postlens.core.scoring.shards import Shard, Slice, survey
from postlens.core.tables.columns import Columns

Scored = Iterator[tuple[Slice, list[ScoreRow]]]


class Engine(Protocol):
    def survey(self, paths: Sequence[Path], chosen: Columns) -> list[Shard]: ...

    def score(self, job: Job, gaps: Sequence[Slice]) -> Scored:
        """Slices that cover the gaps, in any order."""


class OneProcess:
    def survey(self, paths: Sequence[Path], chosen: Columns) -> list[Shard]:
        return [survey(path, chosen) for path in paths]

    def score(self, job: Job, gaps: Sequence[Slice]) -> Scored:
        scorer = Scorer(job)
        return ((part, scorer.score(part)) for part in cut(gaps, BATCH_POSTS))


def cut(gaps: Sequence[Slice], size: int) -> Iterator[Slice]:
    for gap in gaps:
        for start in range(gap.start, gap.stop, size):
            yield Slice(gap.shard, start, min(start + size, gap.stop))
