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

ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
SAMPLE_BYTES = 1 << 20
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
            return _HALF_AN_EMOJI.sub("\ufffd", value).replace("\r\n", "\n").replace("\r", "\n")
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


def text_opener(path: Path) -> Callable[[], TextIO]:
    """Opens the file as text, as often as needed."""
    match = from_bytes(_telling_sample(path), cp_isolation=ENCODINGS, threshold=1.0).best()
    if match is None:
        raise PostlensError(f"{path.name} is not text in a usual encoding. Save it as UTF-8.")
    encoding = "utf_8_sig" if match.encoding == "utf_8" else match.encoding
    return lambda: path.open(encoding=encoding, errors="replace")


def _telling_sample(path: Path) -> bytes:
    """The first stretch that is not plain ASCII, ending on a whole character."""
    with path.open("rb") as file:
        while sample := bytearray(file.read(SAMPLE_BYTES)):
            if not sample.isascii():
                while sample[-1] > 127 and (more := file.read(4)):
                    sample += more
                return bytes(sample)
    return b""
