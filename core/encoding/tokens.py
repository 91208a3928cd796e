"""Windows of text as the encoder's tokens. Nothing is ever truncated."""

import re
import threading
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

from tokenizers import Encoding, Tokenizer

_LONGEST_RUN = 256  # tokens

# Labels that come from a forum would otherwise teach the heads its name.
_FORUM_NAME = re.compile(r"(?<!\w)/?r/\w+|\bsuicidewatch\b", re.IGNORECASE)
_NON_ASCII = re.compile(r"[^\x00-\x7f]")
_PLAIN = {"’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "—": "-", "…": "."}


def readable(text: str) -> str:
    """The text as the heads read it, with every character in its place.

    Typography tells which app a post came from, so it is made plain.
    """
    if not text.isascii():
        text = _NON_ASCII.sub(lambda found: _plain(found[0]), text)
    return _FORUM_NAME.sub(lambda found: " " * len(found[0]), text)


def _plain(character: str) -> str:
    if unicodedata.category(character) == "Cs":
        return " "  # half an emoji, which the tokenizer refuses
    plain = _PLAIN.get(character) or unicodedata.normalize("NFKC", character)
    return plain if len(plain) == 1 else character


class WindowTokenizer:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._tokenizer.encode_special_tokens = True  # "[SEP]" in a post is text
        self._lock = threading.Lock()

    def __call__(self, windows: Sequence[str]) -> list[Encoding]:
        with self._lock:
            return self._tokenizer.encode_batch([readable(window) for window in windows])


def runs(ids: list[int]) -> Iterator[list[int]]:
    """A window's tokens in pieces that fit the encoder. Only long strings of symbols need two."""
    for start in range(0, len(ids), _LONGEST_RUN):
        yield ids[start : start + _LONGEST_RUN]
