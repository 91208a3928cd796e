"""Every benchmark, each in a process of its own: `python -m benchmarks`."""

import subprocess
import sys

NAMES = ("peers", "precision", "post_length", "pages", "add_head", "large_files", "review_store")

for name in NAMES:
    print(f"\n== {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
