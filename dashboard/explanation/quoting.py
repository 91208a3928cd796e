"""The writer's own text as HTML, with parts marked and parts masked."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from typing import NamedTuple

from markupsafe import Markup, escape

from postlens.core.text.mentions import Mention, Span
from postlens.core.text.sentences import split_words

_QUOTATION = re.compile(r'[“"].*[”"]', re.DOTALL)
_MARK = Markup('<mark class="{}" style="{}" title="{}">{}</mark>')
_MASK = Markup(
    '<label class="pl-mask"><input type="checkbox" aria-label="Show the hidden words">'
    "<span>{}</span></label>"
)


class Mark(NamedTuple):
    start: int
    end: int
    kind: str  # CSS classes
    title: str = ""
    style: str = ""


class Post:
    """Every quotation goes through here, so a masked span is masked wherever it appears."""

    def __init__(self, text: str, masked: Iterable[Span] = ()) -> None:
        self.text = text
        self._masks = _merged(masked)
        self._mask_ends = [end for _, end in self._masks]

    def quote(self, start: int = 0, end: int | None = None, marks: Iterable[Mark] = ()) -> Markup:
        """Where marks overlap, the one that starts first wins."""
        end = len(self.text) if end is None else end
        pieces, position = [], start
        for mark in sorted(marks):
            left, right = max(mark.start, position), min(mark.end, end)
            if left < right:
                pieces += [(position, left, None), (left, right, mark)]
                position = right
        pieces.append((position, end, None))
        return Markup("".join(self._masked(pieces)))

    def quote_mention(self, start: int, end: int, mention: Mention) -> Markup:
        marks = [Mark(mention.start, mention.end, "pl-found")]
        if mention.cue and not mention.start <= mention.cue[0] < mention.end:
            marks.append(Mark(*mention.cue, "pl-cue", "The cue for its context"))
        return self.quote(start, end, marks)

    def about(self, sentence: str) -> Markup:
        """A sentence about the post. It is masked if it quotes a masked word."""
        quoted = _QUOTATION.search(sentence)
        hidden = _words(" ".join(self.text[start:end] for start, end in self._masks))
        return _MASK.format(sentence) if quoted and hidden & _words(quoted[0]) else escape(sentence)

    def _masked(self, pieces: list[tuple[int, int, Mark | None]]) -> Iterable[str]:
        hidden: list[Markup] = []  # the pieces of one mask, which one click shows together
        for start, end, mark in pieces:
            while start < end:
                index = bisect_left(self._mask_ends, start + 1)
                left, right = self._masks[index] if index < len(self._masks) else (end, end)
                stop = min(end, right if left <= start else left)
                piece = self._marked(start, stop, mark)
                if left <= start:
                    hidden.append(piece)
                else:
                    yield piece
                if hidden and stop == right:
                    yield _MASK.format(Markup().join(hidden))
                    hidden = []
                start = stop
        if hidden:
            yield _MASK.format(Markup().join(hidden))

    def _marked(self, start: int, end: int, mark: Mark | None) -> Markup:
        words = self.text[start:end]
        return _MARK.format(mark.kind, mark.style, mark.title, words) if mark else escape(words)


def _merged(spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        elif start < end:
            merged.append((start, end))
    return merged


def _words(text: str) -> set[str]:
    return {text[start:end].casefold() for start, end in split_words(text)}
