"""The scores so far, in a SQLite file beside the output, so that a killed run can go on."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from postlens.core.errors import PostlensError
from postlens.core.scoring.rows import ScoreRow
from postlens.core.scoring.shards import Slice

_SCHEMA = """
PRAGMA locking_mode = EXCLUSIVE;
BEGIN EXCLUSIVE;
CREATE TABLE IF NOT EXISTS job (fingerprint TEXT);
CREATE TABLE IF NOT EXISTS slices (
    shard INT, start INT, stop INT, rows TEXT, UNIQUE (shard, start)
);
COMMIT;
"""


class Progress:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def keep_only(self, fingerprint: str) -> bool:
        """Drop the scores of any other job. True if there were some."""
        with self._database as database:
            if database.execute("SELECT * FROM job").fetchone() == (fingerprint,):
                return False
            database.execute("DELETE FROM job")
            database.execute("INSERT INTO job VALUES (?)", [fingerprint])
            return database.execute("DELETE FROM slices").rowcount > 0

    def add(self, part: Slice, rows: list[ScoreRow]) -> None:
        with self._database as database:
            database.execute(
                "INSERT OR REPLACE INTO slices VALUES (?, ?, ?, ?)",
                [part.shard, part.start, part.stop, json.dumps(rows)],
            )

    def gaps(self, shard_rows: Sequence[int]) -> list[Slice]:
        """What is still to be scored."""
        query = "SELECT start, stop FROM slices WHERE shard = ? ORDER BY start"
        gaps = []
        for shard, rows in enumerate(shard_rows):
            position = 0
            for start, stop in [*self._database.execute(query, [shard]), (rows, rows)]:
                if start > position:
                    gaps.append(Slice(shard, position, start))
                position = stop
        return gaps

    def rows(self) -> Iterator[ScoreRow]:
        for (rows,) in self._database.execute("SELECT rows FROM slices ORDER BY shard, start"):
            yield from json.loads(rows)


@contextmanager
def open_progress(output: Path) -> Iterator[Progress]:
    """Held by one run at a time, and removed when that run succeeds."""
    path = output.with_name(f"{output.name}.progress")
    path.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(path, timeout=0)) as database:
            database.executescript(_SCHEMA)
            yield Progress(database)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname == "SQLITE_BUSY":
            raise PostlensError(
                f"Another run is writing {output}. Wait for it, or name another output."
            ) from None
        raise PostlensError(
            f"Cannot keep progress in {path} ({error}). Free some disk space, or delete that file."
        ) from None
    path.unlink()
