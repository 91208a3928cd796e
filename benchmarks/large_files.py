"""Rate and peak memory of scoring: `python -m benchmarks.large_files [POSTS [FORMAT ...]]`.

It scores Dreaddit's posts, so it needs the public data sets: POSTS of them (1,000 by default) and
ten times as many, in each format, and then the larger number as shards on a local Ray.
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

import psutil

from postlens.core.data.public_sets import load_dreaddit
from postlens.core.paths import data_folder
from postlens.core.tables.writing import write_table

POSTLENS = Path(sys.executable).parent / "postlens"
SHARDS = 4


@dataclass(frozen=True)
class Run:
    posts: int
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.posts:,} posts in {self.seconds:.0f} s, {self.megabytes:,.0f} MB"


def write_posts(path: Path, texts: list[str], numbers: range) -> Path:
    chosen = islice(cycle(texts), numbers.start, numbers.stop)
    rows = ({"id": str(n), "text": text} for n, text in zip(numbers, chosen, strict=True))
    write_table(path, ("id", "text"), rows)
    return path


def megabytes(process: psutil.Process) -> float:
    """Of the process and all under it. Where the system tells, shared pages count once."""
    total = 0
    with suppress(psutil.NoSuchProcess):
        for member in [process, *process.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                memory = member.memory_full_info()
                total += getattr(memory, "pss", memory.rss)
    return total / 1e6


def score(source: Path, posts: int, *options: str) -> Run:
    command = [POSTLENS, "score", source, "-o", source.with_name("scores.parquet"), *options]
    start, peak = time.perf_counter(), 0.0
    with psutil.Popen(
        command, env=os.environ | {"TQDM_DISABLE": "1"}, stderr=subprocess.PIPE
    ) as run:
        while run.poll() is None:
            peak = max(peak, megabytes(run))
            time.sleep(0.5)
        if run.returncode:
            sys.exit(run.stderr.read().decode())
    return Run(posts, time.perf_counter() - start, peak)


def compare(name: str, small: Run, large: Run) -> None:
    rate = (large.posts - small.posts) / (large.seconds - small.seconds)
    print(
        f"{name}: {small}; {large}. Time x{large.seconds / small.seconds:.1f}, "
        f"memory x{large.megabytes / small.megabytes:.2f}; {rate:.0f} posts/s once started.",
        flush=True,
    )


def main(posts: str = "1000", *formats: str) -> None:
    texts = [example.text for example in load_dreaddit(data_folder())]
    sizes = (int(posts), int(posts) * 10)
    cores = os.cpu_count()
    print(
        f"{cores} cores; {sum(len(text.split()) for text in texts) / len(texts):.0f} words a post"
    )
    with tempfile.TemporaryDirectory() as scratch:
        for suffix in formats or ("csv", "jsonl", "parquet"):
            path = Path(scratch, f"posts.{suffix}")
            compare(suffix, *(score(write_posts(path, texts, range(n)), n) for n in sizes))
        shards, runs = Path(scratch, "shards"), []
        shards.mkdir()
        for size in sizes:
            for shard in range(SHARDS):
                numbers = range(size * shard // SHARDS, size * (shard + 1) // SHARDS)
                write_posts(shards / f"{shard}.parquet", texts, numbers)
            runs.append(score(shards, size, "--workers", str(cores)))
        compare(f"Ray, {cores} workers", *runs)


if __name__ == "__main__":
    main(*sys.argv[1:])
