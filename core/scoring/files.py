"""Score a file, or a folder of shards, into one output file."""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tqdm import tqdm

from postlens.core.errors import PostlensError
from postlens.core.heads.versions import active_bundle
from postlens.core.scoring.engine import Engine, OneProcess
from postlens.core.scoring.progress import Progress, open_progress
from postlens.core.scoring.rows import header
from postlens.core.scoring.scorer import Job
from postlens.core.scoring.shards import shard_paths
from postlens.core.tables.columns import Columns
from postlens.core.tables.writing import write_table, writer_for
from postlens.models.bundle import Bundle

GUESSED = Columns(text=())


@dataclass
class Summary:
    columns: Columns  # as read from the first shard
    resumed: int  # rows that an earlier run had scored
    statuses: Counter[str] = field(default_factory=Counter)
    statements: Counter[str] = field(default_factory=Counter)  # by context


def score_file(
    source: Path,
    output: Path,
    columns: Columns = GUESSED,
    bundle: Path | None = None,
    engine: Engine | None = None,
) -> Summary:
    """Goes on from where a run with the same input, columns and bundle stopped."""
    engine = engine or OneProcess()
    paths = shard_paths(source)
    _check_output(output, source, paths)
    folder = (bundle or active_bundle()).resolve()
    loaded = Bundle.load(folder)
    names = header(loaded.heads)
    job = Job(source.absolute(), tuple(engine.survey(paths, columns)), folder, loaded.version)
    with open_progress(output) as progress:
        if progress.keep_only(_fingerprint(job)):
            print("The input, columns or bundle have changed. Starting again.", file=sys.stderr)
        summary = Summary(job.shards[0].columns, _score_the_rest(job, engine, progress))
        write_table(output, names, _tallied(progress, list(names), summary))
    return summary


def _check_output(output: Path, source: Path, paths: list[Path]) -> None:
    writer_for(output.suffix)
    if output.exists() and any(path.exists() and path.samefile(output) for path in paths):
        raise PostlensError(f"{output} is the input. Name another file for the scores.")
    if source.is_dir() and output.resolve().is_relative_to(source.resolve()):
        raise PostlensError(f"{output} would be read as a shard. Name a file outside {source}.")
    if output.is_dir() or not output.parent.is_dir():
        raise PostlensError(f"Cannot write {output}. Name a file in a folder that exists.")


def _fingerprint(job: Job) -> str:
    shards = [
        [str(shard.path.relative_to(job.root)), shard.sha256, shard.columns.text, shard.columns.id]
        for shard in job.shards
    ]
    return json.dumps([job.bundle_version, shards])


def _score_the_rest(job: Job, engine: Engine, progress: Progress) -> int:
    """Returns how many rows were already scored."""
    sizes = [shard.rows for shard in job.shards]
    gaps = progress.gaps(sizes)
    resumed = sum(sizes) - sum(gap.stop - gap.start for gap in gaps)
    if gaps:
        with tqdm(total=sum(sizes), initial=resumed, unit=" posts", delay=2) as bar:
            for part, rows in engine.score(job, gaps):
                progress.add(part, rows)
                bar.update(len(rows))
    if progress.gaps(sizes):
        raise PostlensError("Some rows were not scored. Run the same command again to finish.")
    return resumed


def _tallied(progress: Progress, names: list[str], summary: Summary) -> Iterator[dict[str, Any]]:
    for values in progress.rows():
        row = dict(zip(names, values, strict=True))
        summary.statuses[row["status"]] += 1
        if row["statement"]:
            summary.statements[row["statement"]] += 1
        yield row
