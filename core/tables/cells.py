"""What every format is read into: records of text cells."""

import json
import math
import re
from collections.abc import Callable, Iterator
from datetime import date, time
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple, TextIO

from charset_normalizer import from_bytes

from postlens.core.errors import PostlensError

ENCODINGS = ["utf_8", "utf_32", "utf_16", "cp1252"]  # the first that fits is taken
BLOCK_BYTES = 1 << 18
_GONE = re.compile(r"\[ ?(removed|deleted)( by \w+)? ?\]", re.IGNORECASE)
_PAST_ASCII = re.compile(rb"[\x80-\xff]")
_HALF_AN_EMOJI = re.compile("[\ud800-\udfff]")  # JSON can hold one; UTF-8 cannot


class Record(NamedTuple):
    cells: dict[str, str]
    problem: str | None = None  # why the cells cannot be trusted


class Contents(NamedTuple):
    columns: tuple[str, ...]
    records: Callable[[], Iterator[Record]]  # each call starts again from the top


def cell_text(value: object) -> str:
    """A value as a person would have typed it, the same in every format."""
    match value:
        case str():
            text = value if value.isascii() else _HALF_AN_EMOJI.sub("\ufffd", value)
            return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
        case None:
            return ""
        case bool():
            return str(value).lower()
        case float() if math.isnan(value):
            return ""
        case float() if value.is_integer():
            return str(int(Decimal(repr(value))))
        case date() | time():
            return value.isoformat()
        case bytes():
            return cell_text(value.decode(errors="replace"))
        case list() | dict():
            return cell_text(json.dumps(value, ensure_ascii=False, default=str))
    return str(value)


def present(cells: dict[str, str], column: str | None) -> str | None:
    """A cell's text, unless it is empty or marks a deletion."""
    cell = cells.get(column, "").strip() if column else ""
    return cell if cell and not _GONE.fullmatch(cell) else None


def text_opener(path: Path) -> Callable[[], TextIO]:
    """Opens the file as text, as often as needed."""
    encoding = encoding_of(_telling_sample(path), path.name)
    return lambda: path.open(encoding=encoding, errors="replace")


def encoding_of(sample: bytes, name: str) -> str:
    # No threshold: posts are full of emoji and odd punctuation, which would count as noise.
    matches = from_bytes(sample, cp_isolation=ENCODINGS, threshold=math.inf)
    fitting = [name for match in matches for name in match.could_be_from_charset]
    if not fitting:
        raise PostlensError(f"{name} is not text in a usual encoding. Save it as UTF-8.")
    return min(fitting, key=ENCODINGS.index).replace("utf_8", "utf_8_sig")


def _telling_sample(path: Path) -> bytes:
    """A few whole characters, from the first that is not ASCII, however far in that is."""
    with path.open("rb") as file:
        while block := file.read(BLOCK_BYTES):
            if not block.isascii() and (found := _PAST_ASCII.search(block)):
                at = file.tell() - len(block) + found.start()
                file.seek(at if at > 3 else 0)  # a byte-order mark may start with zeros
                sample = bytearray(file.read(16))
                while sample[-1] > 127 and (more := file.read(4)):
                    sample += more
                return bytes(sample)
    return b""
