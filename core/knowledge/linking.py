"""Link the words of a sentence to concepts, by the longest cue that starts at each word."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import accumulate, compress, count
from typing import NamedTuple

from postlens.core.knowledge.graph import KnowledgeGraph
from postlens.core.knowledge.word_forms import FILLERS, forms_of

# Punctuation is a token, so that no cue reaches across it. Hyphens only part words.
_TOKEN = re.compile(r"([^\W_]+(?:'[^\W_]+)*|[.,;:!?…()—])")
_MOST_FILLERS = 3  # in one link; the bound keeps the search linear


@dataclass(frozen=True)
class Link:
    concept: int
    start: int
    end: int


class _Cue(NamedTuple):
    unread: tuple[str, ...]
    length: int
    concept: int | None  # None for an exception, which uses up its words and links nothing


class _State(NamedTuple):
    following: dict[str, "_State"]
    finished: _Cue | None


class Linker:
    """A trie over words. It never changes once built, so threads can share it."""

    def __init__(self, graph: KnowledgeGraph) -> None:
        cues = tuple(
            _Cue(tuple(_TOKEN.findall(_fold(phrase))), len(phrase), target)
            for index, concept in enumerate(graph.concepts)
            for phrases, target in ((concept.cues, index), (concept.exceptions, None))
            for phrase in phrases
        )
        self._first_words = _compile(cues, {}).following

    def find(self, sentence: str) -> list[Link]:
        """Links in reading order. They never overlap, and their spans index `sentence`."""
        pieces = _TOKEN.split(_fold(sentence))  # gap, token, gap, ..., gap
        tokens = [*pieces[1::2], ""]  # the last one ends every search
        found, free = [], 0
        for first in compress(count(), map(self._first_words.__contains__, tokens)):
            if first < free:
                continue
            (following, best), last = self._first_words[tokens[first]], first
            position, skipped = first, 0
            while True:
                position += 1
                if tokens[position] in following:
                    following, finished = following[tokens[position]]
                    if finished:
                        best, last = finished, position
                elif tokens[position] in FILLERS and skipped < _MOST_FILLERS:
                    skipped += 1
                else:
                    break
            if best:
                free = last + 1
                if best.concept is not None:
                    found.append((best.concept, first, last))
        if not found:
            return []
        ends = list(accumulate(map(len, pieces)))
        return [
            Link(concept, ends[2 * first], ends[2 * last + 1]) for concept, first, last in found
        ]


def _fold(text: str) -> str:
    """Lower case with plain apostrophes, at the same length: only "İ" grows when lowered."""
    for apostrophe in "’‘ʼ`´":
        text = text.replace(apostrophe, "'")
    return text.replace("İ", "i").lower()


def _compile(cues: tuple[_Cue, ...], known: dict[tuple[_Cue, ...], _State]) -> _State:
    """The state in which `cues` may still match. The forms of a word share one state."""
    if cues not in known:
        by_word = defaultdict(list)
        for unread, length, concept in cues:
            for form in forms_of(unread[0]) if unread else ():
                by_word[form[0]].append(_Cue(form[1:] + unread[1:], length, concept))
        finished = max((cue for cue in cues if not cue.unread), key=_exactness, default=None)
        following = {word: _compile(tuple(rest), known) for word, rest in by_word.items()}
        known[cues] = _State(following, finished)
    return known[cues]


def _exactness(cue: _Cue) -> tuple[int, bool]:
    """Where "worry" and "worried" both match, the longer wins. An exception wins a tie."""
    return cue.length, cue.concept is None
