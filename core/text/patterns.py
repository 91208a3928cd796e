"""The pattern language of the rule files, and a matcher that runs all patterns at once.

Patterns compile to a Thompson automaton over words, which is made deterministic lazily. So a word
costs about one dictionary look-up however many rules there are, and nothing backtracks.
docs/statements.md describes the syntax.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from postlens.core.errors import PostlensError

PUNCTUATION = frozenset('.,"')
LONGEST_MATCH = 24  # words; keeps matching linear although patterns may repeat
_MOST_STATES = 30_000
_ANY_WORD = "_"
_SYMBOL = re.compile(r"[()\[\]|*]|[^\s()\[\]|*]+")


class Match(NamedTuple):
    """A pattern's label and the range of words that it matched."""

    label: str
    start: int
    end: int


@dataclass(frozen=True)
class _Choice:
    """One of some words or sequences; the empty sequence makes it optional."""

    words: frozenset[str] = frozenset()
    sequences: tuple[tuple["_Choice", ...], ...] = ()
    repeats: bool = False


@dataclass(eq=False, slots=True)
class _Node:
    """Reads one of its words, or none if it has none. A node with a label ends a pattern."""

    words: frozenset[str]
    follow: list["_Node"]
    label: str = ""


@dataclass(eq=False, slots=True)
class _State:
    follow: dict[frozenset[str], list[_Node]]  # by the set of words that leads there
    labels: tuple[str, ...]
    moves: dict[str, "_State | None"] = field(default_factory=dict)


def _inflections(word: str) -> set[str]:
    """The regular forms of a word, and the usual wrong ones ("cuting", "dieing")."""
    forms = {word, word + "s", word + "ing"}
    if word.endswith("e"):
        return forms | {
            word + "d",
            word[:-2] + "ying" if word.endswith("ie") else word[:-1] + "ing",
        }
    if word.endswith("y"):
        forms |= {word[:-1] + "ies", word[:-1] + "ied"}
    if word.endswith(("s", "sh", "ch", "x", "o")):
        forms.add(word + "es")
    return forms | {word + "ed", word + word[-1] + "ed", word + word[-1] + "ing"}


class Grammar:
    """Parses patterns against named word classes, and collects every word that they use."""

    def __init__(self, classes: Mapping[str, str], stand_ins: Mapping[str, Sequence[str]]) -> None:
        self.vocabulary: set[str] = set()
        self._classes = classes
        self._stand_ins = stand_ins
        self._parsed: dict[str, _Choice] = {}

    def parse(self, pattern: str) -> _Choice:
        if pattern not in self._parsed:
            symbols = ["", *reversed(_SYMBOL.findall(pattern))]
            self._parsed[pattern] = self._choice(symbols, "", pattern)
        return self._parsed[pattern]

    def _choice(self, symbols: list[str], closer: str, pattern: str) -> _Choice:
        options: list[list[_Choice]] = [[]]
        while (symbol := symbols.pop()) != closer:
            if symbol in ("", ")", "]") or (symbol in "|*" and not options[-1]):
                raise PostlensError(f"The rule '{pattern}' is malformed: check its brackets.")
            if symbol == "|":
                options.append([])
            elif symbol == "*":
                options[-1].append(_Choice(sequences=((options[-1].pop(),),), repeats=True))
            elif symbol in "([":
                options[-1].append(self._choice(symbols, ")" if symbol == "(" else "]", pattern))
            else:
                options[-1].append(self._atom(symbol))
        words: set[str] = set()
        sequences: list[tuple[_Choice, ...]] = [()] if closer == "]" else []
        for option in options:
            if len(option) == 1 and not option[0].repeats:
                words |= option[0].words
                sequences += option[0].sequences
            else:
                sequences.append(tuple(option))
        return _Choice(frozenset(words), tuple(sequences))

    def _atom(self, symbol: str) -> _Choice:
        if symbol == "...":
            return self.parse("[_ [_ [_ [_]]]]")
        if "<" in symbol:
            if symbol[1:-1] not in self._classes:
                raise PostlensError(f"A rule uses the unknown word class {symbol}: define it.")
            return self.parse(self._classes[symbol[1:-1]])
        words: set[str] = set()
        for word in symbol.split("/"):
            words |= _inflections(word[:-1]) if word.endswith("+") else {word}
            words.update(self._stand_ins.get(word, ()))
        self.vocabulary |= words
        return _Choice(frozenset(words))


def _build(choice: _Choice, after: _Node) -> _Node:
    """The node at which `choice` begins, given the node that follows it."""
    entry = _Node(frozenset(), [])
    if choice.repeats:
        entry.follow.append(after)
        after = entry
    if choice.words:
        if not choice.sequences:
            return _Node(choice.words, [after])
        entry.follow.append(_Node(choice.words, [after]))
    for sequence in choice.sequences:
        node = after
        for part in reversed(sequence):
            node = _build(part, node)
        entry.follow.append(node)
    return entry


def _reachable(nodes: Iterable[_Node], *, through_words: bool) -> set[_Node]:
    seen: set[_Node] = set()
    pending = list(nodes)
    while pending:
        if (node := pending.pop()) not in seen:
            seen.add(node)
            if through_words or not node.words:
                pending += node.follow
    return seen


class Matcher:
    """Finds every match of some labelled patterns. Threads may share it."""

    def __init__(self, grammar: Grammar, patterns: Mapping[str, Iterable[str]]) -> None:
        self._entries = [
            _build(grammar.parse(pattern), end)
            for label, group in patterns.items()
            for end in [_Node(frozenset(), [], label)]
            for pattern in group
        ]
        self._sets_with: dict[str, set[frozenset[str]]] = {}
        for words in {node.words for node in _reachable(self._entries, through_words=True)}:
            for word in words:
                self._sets_with.setdefault(word, set()).add(words)
        self._forget_states()

    def find(self, words: Sequence[str]) -> list[Match]:
        """All matches, overlapping ones too, ordered by start and then by end."""
        if len(self._states) > _MOST_STATES:
            self._forget_states()
        matches = []
        first, count = self._first, len(words)
        for start in range(count):
            state, end = first, start
            while end < count and end - start < LONGEST_MATCH:
                try:
                    following = state.moves[words[end]]
                except KeyError:
                    following = self._move(state, words[end])
                if following is None:
                    break
                state = following
                end += 1
                for label in state.labels:
                    matches.append(Match(label, start, end))
        return matches

    def _forget_states(self) -> None:
        self._states: dict[frozenset[_Node], _State] = {}
        self._first = self._state(frozenset(self._entries))

    def _move(self, state: _State, word: str) -> _State | None:
        reached = [
            node
            for reading in ([word] if word in PUNCTUATION else [word, _ANY_WORD])
            for words in state.follow.keys() & self._sets_with.get(reading, ())
            for node in state.follow[words]
        ]
        following = state.moves[word] = self._state(frozenset(reached)) if reached else None
        return following

    def _state(self, reached: frozenset[_Node]) -> _State:
        if known := self._states.get(reached):
            return known
        follow: dict[frozenset[str], list[_Node]] = {}
        labels = []
        for node in _reachable(reached, through_words=False):
            if node.words:
                follow.setdefault(node.words, []).extend(node.follow)
            elif node.label:
                labels.append(node.label)
        state = self._states[reached] = _State(follow, tuple(sorted(labels)))
        return state
