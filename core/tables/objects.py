"""JSON, JSONL and Parquet, whose rows are objects."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any

from postlens.core.errors import PostlensError
from postlens.core.tables import names
from postlens.core.tables.cells import BLOCK_BYTES, Contents, Record, cell_text, text_opener

MOST_COLUMNS = 2000
PARQUET_BATCH_ROWS = 256
# Numbers stay as they were written, so that long ids keep every digit.
_DECODER = json.JSONDecoder(
    parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False
)
_BROKEN = object()


def read_json(path: Path) -> Contents:
    """One document or one object a line, whichever the file holds."""
    open_text = text_opener(path)

    def lines() -> Iterator[Any]:
        with open_text() as file:
            for line in file:
                if line := line.strip().lstrip("\ufeff"):
                    yield _parse(line)

    top = list(islice(lines(), 20))
    if len(top) > 1 and sum(isinstance(value, dict) for value in top) >= len(top) / 2:
        return _contents(lines)
    with open_text() as file:
        source = file.read()
    try:
        rows = _rows_of(_DECODER.decode(source)) if top else []
    except (json.JSONDecodeError, RecursionError) as error:
        if path.suffix.lower() != ".json" and any(isinstance(value, dict) for value in top):
            return _contents(lines)
        raise PostlensError(
            f"{path.name} is not valid JSON at line {getattr(error, 'lineno', 1)}. "
            "Mend that line, or export the file again."
        ) from None
    return _contents(lambda: rows)


def read_parquet(path: Path) -> Contents:
    import pyarrow as pa
    import pyarrow.parquet as pq

    @contextmanager
    def opened() -> Iterator[Any]:
        try:
            # Without a buffer size, a whole row group is read at once.
            with pq.ParquetFile(path, buffer_size=BLOCK_BYTES, pre_buffer=False) as file:
                yield file
        except (pa.ArrowException, OSError):
            raise PostlensError(
                f"{path.name} is damaged or is not Parquet. Export it again."
            ) from None

    def rows() -> Iterator[dict[str, Any]]:
        with opened() as file:
            for batch in file.iter_batches(PARQUET_BATCH_ROWS, use_threads=False):
                yield from batch.to_pylist()

    def blank(fields: Iterable[Any]) -> dict[str, Any]:
        return {
            field.name: blank(field.type) if pa.types.is_struct(field.type) else None
            for field in fields
        }

    with opened() as file:
        columns = tuple(name for name, _ in _flat(blank(file.schema_arrow)))
    return Contents(columns, lambda: _records(rows()))


def _parse(line: str) -> Any:
    try:
        return _DECODER.decode(line)
    except (json.JSONDecodeError, RecursionError):
        return _BROKEN


def _contents(rows: Callable[[], Iterable[Any]]) -> Contents:
    """Looks at every row for names: a Reddit export's comments may all follow its posts."""
    columns: dict[str, None] = {}
    for record in _records(rows()):
        for name in record.cells:
            if name not in columns and (
                len(columns) < MOST_COLUMNS or names.plain(name) in names.KNOWN
            ):
                columns[name] = None
    return Contents(tuple(columns), lambda: _records(rows()))


def _records(rows: Iterable[Any]) -> Iterator[Record]:
    for row in rows:
        if isinstance(row, str):
            yield Record({"text": cell_text(row)})
        elif not isinstance(row, dict):
            yield Record({}, "The row is not a JSON object. Mend it, or export the file again.")
        elif row.keys() == {"kind", "data"} and isinstance(row["data"], dict):
            yield from _records(_reddit_rows(row["data"]))
        elif row:
            yield Record(dict(_flat(row)))


def _reddit_rows(thing: dict[str, Any]) -> list[Any]:
    """Reddit's API wraps each listing, post and comment, and nests the replies."""
    if isinstance(thing.get("children"), list):
        return [child for child in thing["children"] if isinstance(child, dict)]
    own = {key: value for key, value in thing.items() if key != "replies"}
    return [own, thing.get("replies") or {}]


def _flat(value: Any, name: str = "", depth: int = 3) -> Iterator[tuple[str, str]]:
    """`{"user": {"name": …}}` becomes the column `user.name`."""
    if isinstance(value, dict) and depth:
        for key, inner in value.items():
            key = cell_text(key).strip()
            yield from _flat(inner, f"{name}.{key}" if name else key, depth - 1)
    else:
        yield name, cell_text(value)


def _rows_of(document: Any) -> list[Any]:
    """The rows, from the shapes that APIs and pandas write."""
    if isinstance(document, list):
        return document
    if not isinstance(document, dict) or document.keys() == {"kind", "data"}:
        return [document]
    if isinstance(document.get("columns"), list) and isinstance(document.get("data"), list):
        header = [cell_text(name) for name in document["columns"]]
        return [
            dict(zip(header, row, strict=False)) if isinstance(row, list) else row
            for row in document["data"]
        ]
    values = list(document.values())
    texts = [value for key, value in document.items() if names.plain(key) in names.TEXT]
    lists = [value for value in values if _is_list_of_objects(value)]
    posts = [row for rows in lists if _holds_posts(rows) for row in rows]
    own = [text for text in texts if isinstance(text, str)]
    # A post with its comments, unless the text is only a status such as "OK".
    if any(len(text.split()) > 2 or not lists for text in own):
        return [document, *posts]
    if lists:
        return posts or max(lists, key=len)
    if texts and all(isinstance(value, list) for value in values):
        return [dict(zip(document, row, strict=True)) for row in zip_longest(*values)]
    if texts and all(isinstance(value, dict) for value in values):
        index = dict.fromkeys(key for value in values for key in value)
        return [{name: cells.get(key) for name, cells in document.items()} for key in index]
    if isinstance(document.get("data"), dict):
        return _rows_of(document["data"])
    if values and all(isinstance(value, dict) for value in values):
        return [{"id": key} | row for key, row in document.items()]
    return [document]


def _is_list_of_objects(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(row, dict) for row in value)


def _holds_posts(rows: list[Any]) -> bool:
    return any(
        names.plain(name) in names.TEXT for record in _records(rows[:20]) for name in record.cells
    )
