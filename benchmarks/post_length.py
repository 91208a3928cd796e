"""One post at growing lengths, by library and CLI: `python -m benchmarks.post_length`.

It joins real posts to make long ones, so it needs the public data sets.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from postlens.core.data.public_sets import load_reddit27
from postlens.core.paths import data_folder

POSTLENS = Path(sys.executable).parent / "postlens"
LENGTHS = (20, 100, 200, 1_000, 2_000, 10_000, 35_000)  # the last is near the limit


def run(*arguments: str | Path) -> str:
    start = time.perf_counter()
    with subprocess.Popen([POSTLENS, *arguments], stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("The command failed.")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return f"{time.perf_counter() - start:.1f} s, {megabytes:,.0f} MB"


def main() -> None:
    posts = [example.text for example in load_reddit27(data_folder()) if example.split == "test"]
    words = iter(" ".join(posts).split())
    texts = {length: " ".join(next(words) for _ in range(length)) for length in LENGTHS}

    # The commands go first, because a child's peak memory starts from its parent's.
    print(f"postlens --help: {run('--help')}")
    with tempfile.TemporaryDirectory() as scratch:
        for length in (20, 200, 2_000, LENGTHS[-1]):
            (path := Path(scratch, "post.txt")).write_text(texts[length], encoding="utf-8")
            print(f"postlens explain, {length:,} words: {run('explain', path)}", flush=True)

    from postlens.core import Analyzer

    analyzer = Analyzer.load()
    analyzer.explain(posts[-1])
    for length, text in texts.items():
        start = time.perf_counter()
        reading = analyzer.read(text)
        assessed = time.perf_counter() - start
        reading.explain()
        explained = time.perf_counter() - start
        print(f"Library, {length:,} words: score {assessed:.2f} s, explanation {explained:.2f} s")


if __name__ == "__main__":
    main()
