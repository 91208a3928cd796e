"""Time `postlens heads add` on real posts: `python -m benchmarks.add_head [POSTS ...]`.

It needs the public data sets, and takes Dreaddit's posts with their stress labels.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from postlens.core.paths import data_folder
from postlens.core.tables.reading import open_table
from postlens.core.tables.writing import write_table

POSTLENS = Path(sys.executable).parent / "postlens"


def add_head(rows: list[dict[str, str]], folder: Path) -> str:
    write_table(folder / "posts.jsonl", ("text", "label"), rows)
    options = "--text-column text --label-column label --positive 1 --out bundle".split()
    start = time.perf_counter()
    with subprocess.Popen(
        [POSTLENS, "heads", "add", "timed", "posts.jsonl", *options],
        cwd=folder,
        env=os.environ | {"POSTLENS_HOME": str(folder / "home")},
        stdout=subprocess.DEVNULL,
    ) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("Adding the head failed.")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    words = sum(len(row["text"].split()) for row in rows) / len(rows)
    return (
        f"{len(rows):,} posts of {words:.0f} words: {time.perf_counter() - start:.0f} s "
        f"({usage.ru_utime + usage.ru_stime:.0f} s of CPU), {megabytes:,.0f} MB"
    )


def main() -> None:
    rows = list(open_table(data_folder() / "dreaddit" / "dreaddit-train.csv").rows())
    print("Target: 1,000 posts in 90 s and 2,000 MB, from start to exit.")
    for posts in map(int, sys.argv[1:] or ["100", "1000"]):
        with tempfile.TemporaryDirectory() as scratch:
            print(add_head(rows[:posts], Path(scratch)), flush=True)


if __name__ == "__main__":
    main()
