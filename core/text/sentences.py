"""Sentences, words and windows, as offsets into the untouched text.

Each boundary depends only on the characters beside it, so deleting one sentence leaves the
others as they were. That is what makes exact effects cheap.
"""

import re
import zlib
from typing import NamedTuple

from postlens.core.text.mentions import Span

LONGEST_WINDOW = 56  # words
SHORTEST_WINDOW = 16

_BREAK = re.compile(r"(?P<stop>[.!?…。！？]+[\"'”’)\]*_]*)|[\n\r\v\f\x85\u2028\u2029]\s*")
_LAST_WORD = re.compile(r"[\w.'’]+$")
_WORD = re.compile(r"\w+(?:['’*-]\w+)*|[\u2600-\u27bf\U0001f300-\U0001faff]")
_ABBREVIATIONS = frozenset("dr mr mrs ms prof st vs e.g i.e approx a.m p.m u.s u.k".split())
# A line that ends in one of these was wrapped, not finished.
_DANGLING = frozenset(
    "a an the my your his their our i i'm i’m im to of with without and or but because that about "
    "want wanna gonna going be been am is are was were have has would will not don't don’t dont "
    "can't can’t cant never kill killing hurt hurting cut cutting harm harming hang end ending "
    "take taking own better off wish could feel".split()
)
_CLAUSE_OPENERS = frozenset("and but so because then when i im i'm i’m my if which".split())
_WRAPPED_LINE = 50  # characters


class Utterance(NamedTuple):
    """A sentence or a window of one. An answer in a transcript carries its question."""

    text: str
    question: str = ""


def split_sentences(text: str, start: int = 0, end: int | None = None) -> list[Span]:
    """The sentences of `text[start:end]`, with their end punctuation and no outer space."""
    end = len(text) if end is None else end
    cuts = [start]
    for found in _BREAK.finditer(text, start, end):
        ends_sentence = _stop_ends_sentence if found["stop"] else _line_ends_sentence
        if ends_sentence(text, found, cuts[-1]):
            cuts.append(found.end())
    spans = (trim(text, left, right) for left, right in zip(cuts, [*cuts[1:], end], strict=True))
    return [(left, right) for left, right in spans if left < right]


def split_words(text: str) -> list[Span]:
    return [found.span() for found in _WORD.finditer(text)]


def has_words(text: str, start: int, end: int) -> bool:
    return _WORD.search(text, start, end) is not None


def split_windows(sentence: str, words: list[Span]) -> list[Span]:
    """Cover a sentence with windows that the encoder can read whole.

    The words choose where a window ends, so deleting one word rarely moves later windows.
    """

    def seam(index: int) -> tuple[bool, bool, int]:
        left, right = words[index]
        word = sentence[left:right].lower()
        after_pause = sentence[words[index - 1][1] : left].strip() != ""
        pair = sentence[words[index - 1][0] : right].encode(errors="replace")
        return after_pause, word in _CLAUSE_OPENERS, zlib.crc32(pair)

    cuts, first = [0], 0
    while len(words) - first > LONGEST_WINDOW:
        last = min(first + LONGEST_WINDOW, len(words) - SHORTEST_WINDOW)
        first = max(range(first + SHORTEST_WINDOW, last + 1), key=seam)
        cuts.append(words[first][0])
    ends = [*cuts[1:], len(sentence)]
    return [trim(sentence, left, right) for left, right in zip(cuts, ends, strict=True)]


def trim(text: str, start: int, end: int) -> Span:
    piece = text[start:end]
    left = end - len(piece.lstrip())
    return left, left + len(piece.strip())


def _word_before(text: str, position: int, floor: int) -> str:
    found = _LAST_WORD.search(text[max(floor, position - 16) : position].rstrip())
    return found[0].lower() if found else ""


def _stop_ends_sentence(text: str, stop: re.Match[str], floor: int) -> bool:
    if stop[0] == "." and _word_before(text, stop.start(), floor) in _ABBREVIATIONS:
        return False
    after = text[stop.end() : stop.end() + 2]
    if stop[0].endswith(("..", "…")) and after[1:].islower():
        return False  # "I want to... just go" is one thought
    if not after or after[0].isspace() or stop[0][0] in "。！？":
        return True
    before = text[max(floor, stop.start() - 2) : stop.start()]
    return before.isalpha() and before.islower() and after.istitle() and after[0].isupper()


def _line_ends_sentence(text: str, line_break: re.Match[str], floor: int) -> bool:
    if len(line_break[0].replace("\r\n", "\n").strip(" \t")) > 1:
        return True  # a blank line
    position = line_break.start()
    if _word_before(text, position, floor) in _DANGLING:
        return False
    line = text[max(floor, position - _WRAPPED_LINE) : position]
    is_wrapped = len(line) == _WRAPPED_LINE and "\n" not in line
    return not (is_wrapped and text[line_break.end() : line_break.end() + 1].islower())
