"""What the tests that start `postlens score` as a process share."""

import sys
import time

from postlens.core.tables.writing import write_table

SCORE = [sys.executable, "-c", "from postlens.core.cli.app import run; run()", "score"]
TEXTS = ["I want to die", "The zucchini soup was lovely", "NA", "I cannot sleep for worry", ""]


def write_posts(path, numbers):
    rows = ({"id": f"{n:04}", "text": TEXTS[n % len(TEXTS)]} for n in numbers)
    write_table(path, ["id", "text"], rows)
    return path


def wait_for_scores(process, output):
    """Until a second slice is being stored, by when the first is committed."""
    progress = output.with_name(f"{output.name}.progress")
    deadline = time.monotonic() + 600
    while process.poll() is None and time.monotonic() < deadline:
        if progress.exists() and progress.read_bytes().count(b'[["') >= 2:
            return
        time.sleep(0.02)
    raise AssertionError("The run ended, or hung, before it had stored any scores.")
