"""Scoring on Ray Data.

Workers read their own slices from the shards, so no post enters Ray's object store, which can
spill to disk. Only row ranges go out, and only scores come back.
"""

import logging
import math
import pickle
import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from postlens.core.errors import PostlensError
from postlens.core.scoring.engine import Scored, cut
from postlens.core.scoring.rows import ScoreRow
from postlens.core.scoring.scorer import Job, Scorer
from postlens.core.scoring.shards import Shard, Slice, survey
from postlens.core.tables.columns import Columns

SLICES_PER_WORKER = 8  # so that workers finish together, and a dead one loses little
MOST_SLICE_ROWS = 25_000
RETRIES = 5  # Ray would otherwise retry for ever a slice that runs out of memory


class RayEngine:
    """Use it inside `ray_session`. Each worker takes one CPU; by default, all that there are."""

    def __init__(self, workers: int | None = None) -> None:
        import ray.data

        self._workers = workers or int(ray.cluster_resources().get("CPU", 1))
        context = ray.data.DataContext.get_current()
        context.enable_progress_bars = False
        context.print_on_execution_start = False
        logging.getLogger("ray.data").setLevel(logging.ERROR)

    def survey(self, paths: Sequence[Path], chosen: Columns) -> list[Shard]:
        if len(paths) == 1:
            return [survey(paths[0], chosen)]
        shards = _map(paths, partial(_answer, partial(survey, chosen=chosen)))
        return sorted(shards, key=lambda shard: shard.path)

    def score(self, job: Job, gaps: Sequence[Slice]) -> Scored:
        import ray.data

        rows = sum(gap.stop - gap.start for gap in gaps)
        size = min(math.ceil(rows / (self._workers * SLICES_PER_WORKER)), MOST_SLICE_ROWS)
        parts = list(cut(gaps, size))
        workers = min(self._workers, len(parts))
        return _map(
            parts,
            _Worker,
            fn_constructor_args=[job],
            compute=ray.data.ActorPoolStrategy(min_size=1, initial_size=workers, max_size=workers),
            num_cpus=1,
            max_task_retries=RETRIES,
        )


class _Worker:
    def __init__(self, job: Job) -> None:
        self._scorer = Scorer(job, threads=1)

    def __call__(self, row: dict[str, bytes]) -> dict[str, bytes]:
        return _answer(self._score, row)

    def _score(self, part: Slice) -> tuple[Slice, list[ScoreRow]]:
        return part, self._scorer.score(part)


def _answer(work: Callable[[Any], Any], row: dict[str, bytes]) -> dict[str, bytes]:
    """An error that the user can cure goes back as a value, so that it arrives as its one line."""
    try:
        answer = work(pickle.loads(row["task"]))
    except PostlensError as error:
        answer = error
    except OSError as error:
        answer = PostlensError(
            f"A worker cannot use {error.filename} ({error.strerror}). "
            "Put the input at the same path on every machine."
        )
    return {"answer": pickle.dumps(answer)}


def _map(tasks: Sequence[Any], work: Any, **options: Any) -> Iterator[Any]:
    """Each task is a block of its own, so each answer comes back as soon as it is ready."""
    import ray.data

    items = [{"task": pickle.dumps(task)} for task in tasks]
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "`ray_remote_args`")  # the only way to limit retries
        dataset = ray.data.from_items(items, override_num_blocks=len(items)).map(work, **options)
    try:
        for batch in dataset.iter_batches(batch_size=None, prefetch_batches=0):
            for answer in map(pickle.loads, batch["answer"]):
                if isinstance(answer, PostlensError):
                    raise answer
                yield answer
    except ray.exceptions.RayError as error:
        raise PostlensError(
            f"Ray stopped the run ({type(error).__name__}). Check the workers' memory and that "
            "each has Postlens installed, then run the same command again to go on."
        ) from None
