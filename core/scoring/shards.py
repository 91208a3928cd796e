"""The input files of a run, and the slices of their rows that are scored at a time."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from postlens.core.errors import PostlensError
from postlens.core.tables.columns import Columns, checked, guess_columns
from postlens.core.tables.reading import open_table


@dataclass(frozen=True)
class Shard:
    path: Path
    columns: Columns
    rows: int
    sha256: str
    stamp: tuple[int, int]  # size and time of change: quick to compare while the run goes on

    def check_unchanged(self) -> None:
        if _stamp(self.path) != self.stamp:
            raise PostlensError(
                f"{self.path.name} changed while it was being scored. "
                "Run the command again once nothing is writing to it."
            )


@dataclass(frozen=True)
class Slice:
    shard: int
    start: int
    stop: int


def shard_paths(source: Path) -> list[Path]:
    """The file, or every file under the folder but hidden ones and markers such as `_SUCCESS`."""
    if not source.is_dir():
        return [source.absolute()]
    paths = sorted(
        path.absolute()
        for path in source.rglob("*")
        if path.is_file()
        and path.stat().st_size
        and not any(part.startswith((".", "_")) for part in path.relative_to(source).parts)
    )
    if not paths:
        raise PostlensError(f"{source} holds no files. Name a file of posts, or a folder of them.")
    return paths


def survey(path: Path, chosen: Columns) -> Shard:
    """Read the file through once. What the user did not choose is guessed."""
    stamp = _stamp(path) if path.is_file() else (0, 0)
    table = open_table(path)
    guess = guess_columns(table)
    text = checked(table, Columns(chosen.text or guess.text)).text
    # Authors and dates are not written out, so an ambiguous date cannot stop a run.
    columns = checked(table, Columns(text, chosen.id or guess.id))
    if columns.id in text:
        columns = Columns(text)
    with path.open("rb") as file:
        sha256 = hashlib.file_digest(file, "sha256").hexdigest()
    return Shard(path, columns, sum(1 for _ in table.records()), sha256, stamp)


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns
