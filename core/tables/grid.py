"""From a grid of cells, in a sheet or a text file, to a header and records."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from postlens.core.tables import names
from postlens.core.tables.cells import Contents, Record

Row = list[str]
SAMPLE_ROWS = 200
MOST_TITLE_ROWS = 30
_NUMBER_OR_DATE = re.compile(r"[-+]?\d[\d\s.,:/TZ+-]*")
_FIRST_PERSON = re.compile(r"\b(i['’]?m|i|me|my|myself)[\s'’,.!?]", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    header: Row  # empty if the file has none
    skipped: int  # the header and the title rows above it
    width: int

    @property
    def known_names(self) -> int:
        return _known_names(self.header)


def filled(rows: Iterable[Row]) -> Iterator[Row]:
    return (row for row in rows if any(cell.strip() for cell in row))


def extent(row: Row) -> int:
    """The row's length without the empty cells at its end."""
    return max((place for place, cell in enumerate(row, 1) if cell.strip()), default=0)


def sample_of(rows: Iterable[Row]) -> list[Row]:
    return list(islice(filled(rows), SAMPLE_ROWS))


def find_layout(sample: list[Row]) -> Layout:
    """The header is the row that names the most familiar columns, or else the first full row.

    In doubt a row is a post: a header read as a post is noticed, a post read as a header is lost.
    """
    if not sample:
        return Layout([], 0, 0)
    usual = Counter(_count(row) for row in reversed(sample)).most_common(1)[0][0]
    top = [
        (at, row) for at, row in enumerate(sample[:MOST_TITLE_ROWS]) if _count(row) >= min(usual, 2)
    ]
    named: list[tuple[int, Row]] = []
    for at, row in top:
        known = _known_names(row)
        if known < 2 and row[0].rstrip().endswith(":"):  # a note such as "Author:", "Night team"
            continue
        if known >= 2 or (known and not _holds_data(row)):
            named.append((at, row))
        elif named or _is_personal(row) or (usual == 1 and at >= 2):
            break
    if named:
        at, row = max(named, key=lambda found: (_known_names(found[1]), _count(found[1])))
        return Layout(row, at + 1, len(row))
    if top and usual > 1:
        at, row = top[0]
        if _reads_as_names(row, sample[at + 1 :]) and not any(map(_is_personal, sample[:at])):
            return Layout(row, at + 1, len(row))
    return Layout([], 0, max(map(extent, sample)))


def read_grid(rows: Callable[[], Iterable[Row]]) -> Contents:
    sample = sample_of(rows())
    layout = find_layout(sample)
    header = layout.header or [""] * layout.width
    used = max(map(extent, sample[max(layout.skipped - 1, 0) :]), default=0)  # sheets pad rows
    columns = _unique(header[:used])

    def records() -> Iterator[Record]:
        for row in islice(filled(rows()), layout.skipped, None):
            if row == layout.header:  # files that were joined end to end repeat it
                continue
            problem = None
            if len(row) > len(header) and extent(row) > len(header):
                problem = (
                    "The row has more cells than the header. "
                    "Put quotes around text that holds the separator."
                )
            yield Record(dict(zip(columns, row, strict=False)), problem)

    return Contents(columns, records)


def _count(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _known_names(row: Row) -> int:
    return len({names.plain(cell) for cell in row if len(cell) < 40} & names.KNOWN)


def _is_personal(row: Row) -> bool:
    return any(_FIRST_PERSON.search(cell) for cell in row)


def _holds_data(row: Row) -> bool:
    return _is_personal(row) or any(_NUMBER_OR_DATE.fullmatch(cell.strip()) for cell in row)


def _reads_as_names(row: Row, below: list[Row]) -> bool:
    """Short labels or a survey's questions, and none a code like those under it."""
    if _holds_data(row):
        return False
    if any(len(cell.split()) > 4 and not cell.rstrip().endswith(("?", ":")) for cell in row):
        return False
    return not any(
        cell.strip() and _shape(cell) == _shape(under)
        for other in below[:5]
        for cell, under in zip(row, other, strict=False)
    )


def _shape(cell: str) -> str:
    return re.sub(r"\d+", "0", cell)


def _unique(header: Row) -> tuple[str, ...]:
    columns: dict[str, None] = {}
    for place, cell in enumerate(header, 1):
        name = " ".join(cell.split()) or f"column {place}"
        while name in columns:
            name = f"{name} ({place})"
        columns[name] = None
    return tuple(columns)
