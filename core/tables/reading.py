"""The one reader for users' files. Every cell is text, so `007` and `NA` stay as they are."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from postlens.core.errors import PostlensError
from postlens.core.tables import names
from postlens.core.tables.cells import Contents, Record
from postlens.core.tables.delimited import read_delimited
from postlens.core.tables.objects import read_json, read_parquet
from postlens.core.tables.workbook import read_workbook

_READERS: dict[str, Callable[[Path], Contents]] = {
    ".csv": read_delimited,
    ".tsv": read_delimited,
    ".txt": read_delimited,
    ".xlsx": read_workbook,
    ".xls": read_workbook,
    ".ods": read_workbook,
    ".json": read_json,
    ".jsonl": read_json,
    ".ndjson": read_json,
    ".parquet": read_parquet,
}
READABLE_SUFFIXES = tuple(_READERS)
# A file that was only renamed still starts as what it is.
_SIGNATURES = {
    b"PK\x03\x04": read_workbook,
    b"\xd0\xcf\x11\xe0": read_workbook,
    b"PAR1": read_parquet,
    b"%PDF": None,
    b"\x1f\x8b\x08\x00": None,  # gzip
    b"\x1f\x8b\x08\x08": None,
}


@dataclass(frozen=True)
class Table:
    path: Path
    columns: tuple[str, ...]
    records: Callable[[], Iterator[Record]]  # the rows, broken ones included

    def rows(self) -> Iterator[dict[str, str]]:
        """Each row, with every column. A broken row stops it; `read_posts` reports and goes on."""
        for number, record in enumerate(self.records(), 1):
            if record.problem:
                raise PostlensError(f"{self.path.name}, row {number}: {record.problem}")
            yield self._padded(record)

    def preview(self, n: int = 5) -> list[dict[str, str]]:
        return [self._padded(record) for record in islice(self.records(), n)]

    def column(self, name: str) -> str:
        """The column that a user means by `name`, whatever its case and spacing."""
        if name in self.columns:
            return name
        alike = [column for column in self.columns if names.plain(column) == names.plain(name)]
        if len(alike) != 1:
            raise PostlensError(
                f"{self.path.name} has no column {name!r}. Choose one of: {self.column_list}."
            )
        return alike[0]

    @property
    def column_list(self) -> str:
        """For messages. A long name may be a post that was taken for a header, so is left out."""
        shown = [name if len(name.split()) < 4 else "…" for name in self.columns[:30]]
        return ", ".join(name[:40] for name in shown)

    def _padded(self, record: Record) -> dict[str, str]:
        return {column: record.cells.get(column, "") for column in self.columns}


def open_table(path: Path) -> Table:
    """CSV, TSV, TXT, JSONL and Parquet are streamed; workbooks and JSON are held in memory."""
    if not path.is_file():
        raise PostlensError(f"There is no file at {path}. Check the path.")
    with path.open("rb") as file:
        reader = _SIGNATURES.get(file.read(4), _READERS.get(path.suffix.lower()))
    if reader is None:
        raise PostlensError(
            f"{path.name} is not a kind of file that Postlens reads. "
            "Unpack it, or save it as CSV, TSV, XLSX, JSON, JSONL or Parquet."
        )
    columns, records = reader(path)
    if not columns:
        raise PostlensError(f"{path.name} is empty. Choose a file with a row for each post.")
    return Table(path, columns, records)
