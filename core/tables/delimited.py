"""CSV, TSV and TXT."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from postlens.core.tables.cells import BLOCK_BYTES, Contents, text_opener
from postlens.core.tables.grid import Row, extent, find_layout, read_grid, sample_of

ONE_COLUMN = "\x1f"  # a separator that no one types
SEPARATORS = ("\t", ",", ";", "|", ONE_COLUMN)
MOST_CELL_CHARACTERS = 1 << 24  # bounds what a quote that is never closed can swallow


def read_delimited(path: Path) -> Contents:
    csv.field_size_limit(max(csv.field_size_limit(), MOST_CELL_CHARACTERS))
    open_text = text_opener(path)
    with open_text() as file:
        top = file.readlines(BLOCK_BYTES)
    separator = max(SEPARATORS, key=lambda separator: _fit(top, separator))

    def rows() -> Iterator[Row]:
        with open_text() as file:
            yield from split_rows(file, separator)

    return read_grid(rows)


def split_rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    """Where quotes do not pair up they are the writer's own, and swallow none of the next rows."""
    source = (line.replace("\0", "") or "\n" for line in lines)
    reader = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    padding = re.compile(f'" +(?={re.escape(separator)}|$)')
    again: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(source, ""):
            taken.append(line)
            yield line

    while True:
        try:
            for row in reader(feed(), strict=True):
                taken.clear()
                yield row
            return
        except csv.Error:
            mended = [padding.sub('"', line).replace('\\"', '""') for line in taken]
            if mended != taken:
                again.extendleft(reversed(mended))
            else:
                first, *swallowed = taken
                yield first.rstrip("\n").split(separator)
                again.extendleft(swallowed[-1:])
                yield from (next(reader([line.rstrip("\n")])) for line in swallowed[:-1])
            taken.clear()


def _fit(top: list[str], separator: str) -> tuple[int, float]:
    """How well the separator explains the top of the file: familiar names, then even rows."""
    sample = sample_of(split_rows(top, separator))
    layout = find_layout(sample)
    body = sample[layout.skipped :] or sample
    if separator == ONE_COLUMN or not body:
        return layout.known_names, 0.6
    if layout.width < 2:
        return 0, 0.0
    if layout.header:
        even = sum(len(row) > 1 and extent(row) <= layout.width for row in body) / len(body)
        return layout.known_names, even
    # With no header to go by, a comma that a space follows is punctuation.
    if separator != "\t" and all(f"{separator} " in line for line in top if separator in line):
        return 0, 0.0
    return 0, sum(len(row) == layout.width for row in body) / len(body)
