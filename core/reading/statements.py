"""Every statement about suicide or self-harm in a post, whoever made it.

Heads read each sentence alone. A statement may need its neighbours, so they are read here.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from postlens.core.reading.windows import Read, RuleReader, Window
from postlens.core.records import Statement
from postlens.core.text.document import Document, worded_sentences
from postlens.core.text.lexicon import Lexicon
from postlens.core.text.mentions import STATEMENT_TAG, URGENT_CONTEXTS, Mention, Span
from postlens.core.text.sentences import Utterance

_NEARBY = 300  # characters
_CLIPPED = 2  # words


def find_statements(document: Document, read: Read, rules: RuleReader) -> list[Statement]:
    statements, answered = [], set()
    for index, sentence in enumerate(document.sentences):
        windows = read[document.utterances[index]]
        for statement in _statements(windows, sentence.start, sentence.question):
            statements.append(_reconsidered(statement, document, index, rules.lexicon))
            answered.add(sentence.turn - 1)
    return [*statements, *_by_other_speakers(document, answered, rules)]


def clipped_statements(document: Document, read: Read, lexicon: Lexicon) -> Iterator[Statement]:
    """Statements that are spread over several tiny sentences: "I. Want. To. Die."."""

    def kind(index: int) -> tuple[bool, int]:
        window = read[document.utterances[index]][0]
        is_stated = any(mention.tag == STATEMENT_TAG for mention in window.mentions)
        return len(window.words) <= _CLIPPED and not is_stated, document.sentences[index].turn

    for (is_clipped, _), group in groupby(range(len(document.sentences)), kind):
        first, *rest = group
        if is_clipped and rest:
            start, end = document.sentences[first].start, document.sentences[rest[-1]].end
            for found in _urgent(lexicon, re.sub(r"[.!?\s]", " ", document.text[start:end])):
                mention = found.shifted(start)
                yield Statement(mention.start, mention.end, mention.context, mention)


def _statements(windows: list[Window], offset: int, question: Span | None) -> Iterator[Statement]:
    """One for each context in each window."""
    for window in windows:
        stated = [mention for mention in window.mentions if mention.tag == STATEMENT_TAG]
        for context, mention in {m.context: m for m in reversed(stated)}.items():
            start, end = offset + window.start, offset + max(window.end, mention.end)
            yield Statement(start, end, context, mention.shifted(offset), question)


def _reconsidered(
    statement: Statement, document: Document, index: int, lexicon: Lexicon
) -> Statement:
    """What follows can undo a reassuring context: "I was suicidal years ago. It's back."."""
    turn = document.turns[document.sentences[index].turn]
    if statement.context in URGENT_CONTEXTS or statement.end >= turn.end:
        return statement
    following = document.sentences[index + 1 : index + 3]
    end = min(max((s.end for s in following), default=0), turn.end, statement.end + _NEARBY)
    question = document.utterances[index].question
    for found in _urgent(lexicon, document.text[statement.start : end], question):
        mention = found.shifted(statement.start)
        if mention.start == statement.mention.start and mention.cue:
            doubted = replace(statement.mention, context="unclear", cue=mention.cue)
            return replace(
                statement, end=max(end, statement.end), context="unclear", mention=doubted
            )
    return statement


def _by_other_speakers(
    document: Document, answered: set[int], rules: RuleReader
) -> Iterator[Statement]:
    """A question is shown with its answer. The rest may be from a participant whom we misread."""
    for index, turn in enumerate(document.turns):
        spans = [] if turn.is_participant else worded_sentences(document.text, turn.start, turn.end)
        for start, end in spans:
            utterance = Utterance(document.text[start:end])
            for statement in _statements(rules([utterance])[utterance], start, None):
                is_own = statement.context == "own"
                if index not in answered or (is_own and _is_first_person(statement, document)):
                    yield replace(statement, context="unclear") if is_own else statement


def _is_first_person(statement: Statement, document: Document) -> bool:
    cue = statement.mention.cue
    return cue is not None and not document.text[statement.start : statement.end].endswith("?")


def _urgent(lexicon: Lexicon, text: str, question: str = "") -> list[Mention]:
    found = lexicon.find(text, question)
    return [m for m in found if m.tag == STATEMENT_TAG and m.context in URGENT_CONTEXTS]
