"""A post as the sentences that are scored: all of them, or in a transcript the participant's."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from postlens.core.text.assessable import refusal
from postlens.core.text.mentions import Span
from postlens.core.text.sentences import Utterance, has_words, split_sentences
from postlens.core.text.transcripts import Turn, find_turns

_LONGEST_QUESTION = 1500  # characters, from its end


class Sentence(NamedTuple):
    start: int
    end: int
    turn: int
    question: Span | None  # for the first sentence of an answer


class Edit(NamedTuple):
    """What a deletion does to the sentences."""

    removed: list[int]
    added: list[Utterance]


@dataclass(frozen=True)
class Document:
    text: str
    turns: tuple[Turn, ...]  # a text that is no transcript is one turn, with no speaker
    sentences: tuple[Sentence, ...]

    @classmethod
    def of(cls, text: str) -> "Document":
        turns = find_turns(text) or (Turn("", 0, len(text), is_participant=True),)
        sentences = [
            Sentence(start, end, index, None if position else _question(turns, index))
            for index, turn in enumerate(turns)
            if turn.is_participant
            for position, (start, end) in enumerate(worded_sentences(text, turn.start, turn.end))
        ]
        return cls(text, turns, tuple(sentences))

    @property
    def speaker(self) -> str | None:
        return next((t.speaker for t in self.turns if t.is_participant and t.speaker), None)

    @cached_property
    def utterances(self) -> list[Utterance]:
        return [
            Utterance(self.text[start:end], self.text[slice(*question)] if question else "")
            for start, end, _, question in self.sentences
        ]

    def refusal(self) -> str | None:
        """Why it cannot be assessed, if it cannot."""
        if self.speaker is None:
            return refusal(self.text) or (None if self.sentences else "The text has no words.")
        if not self.sentences:
            return "The participant says nothing."
        # A short answer is read with its question, so the question's words count.
        return refusal(" ".join(f"{one.question} {one.text}" for one in self.utterances))

    def without(self, spans: Sequence[Span]) -> Edit:
        """Delete `spans`, splitting only the sentences near them again."""
        edit = Edit([], [])
        for first, last, inside in self._neighbourhoods(sorted(spans)):
            text = delete(self.text, inside, self.sentences[first].start, self.sentences[last].end)
            question = self.utterances[first].question
            for position, (start, end) in enumerate(worded_sentences(text, 0, len(text))):
                edit.added.append(Utterance(text[start:end], "" if position else question))
            edit.removed.extend(range(first, last + 1))
        return edit

    @cached_property
    def _starts(self) -> list[int]:
        return [sentence.start for sentence in self.sentences]

    def _neighbourhoods(self, spans: list[Span]) -> list[tuple[int, int, list[Span]]]:
        """Runs of sentences around the spans, each with a margin of one, within its turn."""
        runs: list[tuple[int, int, list[Span]]] = []
        for span in spans:
            first = self._neighbour(bisect_right(self._starts, span[0]) - 1, -1)
            last = self._neighbour(bisect_left(self._starts, span[1]) - 1, +1)
            inside: list[Span] = []
            if runs and first <= runs[-1][1]:
                first, reached, inside = runs.pop()
                last = max(last, reached)
            inside.append(span)
            runs.append((first, last, inside))
        return runs

    def _neighbour(self, index: int, step: int) -> int:
        beside = min(max(index + step, 0), len(self.sentences) - 1)
        return beside if self.sentences[beside].turn == self.sentences[index].turn else index


def worded_sentences(text: str, start: int, end: int) -> list[Span]:
    return [span for span in split_sentences(text, start, end) if has_words(text, *span)]


def delete(text: str, spans: Sequence[Span], start: int = 0, end: int | None = None) -> str:
    """`text[start:end]` without `spans`, which may overlap."""
    kept = []
    for left, right in sorted(spans):
        kept.append(text[start:left])
        start = max(start, right)
    return "".join(kept) + text[start:end]


def _question(turns: tuple[Turn, ...], answer: int) -> Span | None:
    """All that others said since the participant last spoke."""
    first = answer
    while first and not turns[first - 1].is_participant:
        first -= 1
    if first == answer:
        return None
    end = turns[answer - 1].end
    return max(turns[first].start, end - _LONGEST_QUESTION), end
