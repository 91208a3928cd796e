"""The one writer. No cell that it writes is run as a formula by a spreadsheet."""

import codecs
import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, Any

from postlens.core.errors import PostlensError
from postlens.core.tables.cells import cell_text

Rows = Iterable[Mapping[str, Any]]
# Names, or names with their types (str, int, float, bool), which Parquet otherwise infers.
Header = Sequence[str] | Mapping[str, type]

PARQUET_GROUP_ROWS = 20_000
MOST_SHEET_ROWS = 1_048_575
MOST_SHEET_CELL_CHARACTERS = 32_767
_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
_NEGATIVE_NUMBER = re.compile(r"-\d+(\.\d+)?")


def write_table(path: Path, columns: Header, rows: Rows) -> None:
    """Streams rows to the format that the suffix names. The file appears whole or not at all."""
    write = writer_for(path.suffix)
    draft = path.with_name(f".{path.name}.draft")
    try:
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            write(file, columns, rows)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def table_bytes(suffix: str, columns: Header, rows: Rows) -> bytes:
    """The same, for a download: `table_bytes(".csv", …)`."""
    file = io.BytesIO()
    writer_for(suffix)(file, columns, rows)
    content = file.getvalue()
    # Excel needs the mark to read accents and emoji.
    marked = suffix.lower().endswith(("csv", "tsv")) and not content.isascii()
    return codecs.BOM_UTF8 + content if marked else content


def writer_for(suffix: str) -> Callable[[IO[bytes], Header, Rows], None]:
    try:
        return _WRITERS["." + suffix.lower().lstrip(".")]
    except KeyError:
        raise PostlensError(
            f"Postlens cannot write {suffix or 'such'} files. "
            f"End the name with one of {', '.join(_WRITERS)}."
        ) from None


def _inert(value: Any) -> str:
    text = repr(value) if type(value) is float else cell_text(value)
    is_number = isinstance(value, int | float) or _NEGATIVE_NUMBER.fullmatch(text)
    return f"'{text}" if _FORMULA.match(text) and not is_number else text


def _write_delimited(file: IO[bytes], columns: Header, rows: Rows, separator: str) -> None:
    writer = csv.writer(codecs.getwriter("utf-8")(file), delimiter=separator)
    writer.writerow(map(_inert, columns))
    writer.writerows([_inert(row.get(column)) for column in columns] for row in rows)


def _json_rows(columns: Header, rows: Rows) -> Iterator[bytes]:
    for row in rows:
        yield json.dumps({name: row.get(name) for name in columns}, default=cell_text).encode()


def _write_jsonl(file: IO[bytes], columns: Header, rows: Rows) -> None:
    file.writelines(line + b"\n" for line in _json_rows(columns, rows))


def _write_json(file: IO[bytes], columns: Header, rows: Rows) -> None:
    file.write(b"[")
    for place, line in enumerate(_json_rows(columns, rows)):
        file.write((b",\n" if place else b"\n") + line)
    file.write(b"\n]\n")


def _write_parquet(file: IO[bytes], columns: Header, rows: Rows) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    types = {str: pa.string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_()}
    remaining = iter(rows)
    group = list(islice(remaining, PARQUET_GROUP_ROWS))
    if isinstance(columns, Mapping):
        schema = pa.schema({name: types[kind] for name, kind in columns.items()})
    else:
        found = {name: pa.array([row.get(name) for row in group]).type for name in columns}
        schema = pa.schema(
            {name: pa.string() if kind == pa.null() else kind for name, kind in found.items()}
        )
    with pq.ParquetWriter(file, schema) as writer:
        while group:
            writer.write_table(pa.Table.from_pylist(group, schema))
            group = list(islice(remaining, PARQUET_GROUP_ROWS))


def _write_workbook(file: IO[bytes], columns: Header, rows: Rows) -> None:
    from xlsxwriter import Workbook

    # In memory, so that no post passes through a temporary file.
    with Workbook(file, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        sheet.freeze_panes(1, 0)
        for place, name in enumerate(columns):
            sheet.write_string(0, place, name)
        for number, row in enumerate(rows, 1):
            for place, name in enumerate(columns):
                value = row.get(name)
                text = cell_text(value)
                if number > MOST_SHEET_ROWS or len(text) > MOST_SHEET_CELL_CHARACTERS:
                    raise PostlensError(
                        f"Row {number:,} does not fit in an Excel sheet. Export as CSV instead."
                    )
                if text and isinstance(value, int | float):
                    sheet.write(number, place, value)
                elif text:
                    sheet.write_string(number, place, text)


_WRITERS: dict[str, Callable[[IO[bytes], Header, Rows], None]] = {
    ".csv": partial(_write_delimited, separator=","),
    ".tsv": partial(_write_delimited, separator="\t"),
    ".xlsx": _write_workbook,
    ".json": _write_json,
    ".jsonl": _write_jsonl,
    ".parquet": _write_parquet,
}
