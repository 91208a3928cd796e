"""Every statement about suicide or self-harm in a post, whoever made it."""

from collections.abc import Iterator
from dataclasses import replace

from postlens.core.reading.windows import Read, RuleReader, Window
from postlens.core.records import Statement
from postlens.core.text.document import Document, worded_sentences
from postlens.core.text.mentions import STATEMENT_TAG, Span
from postlens.core.text.sentences import Utterance


def find_statements(document: Document, read: Read, rules: RuleReader) -> tuple[Statement, ...]:
    statements, answered = [], set()
    for sentence, utterance in zip(document.sentences, document.utterances, strict=True):
        for statement in _statements(read[utterance], sentence.start, sentence.question):
            statements.append(statement)
            answered.add(sentence.turn - 1)
    for index, turn in enumerate(document.turns):
        if turn.is_participant:
            continue
        for start, end in worded_sentences(document.text, turn.start, turn.end):
            utterance = Utterance(document.text[start:end])
            for statement in _statements(rules([utterance])[utterance], start, None):
                # A question is shown with its answer. Anything else may be a disclosure by
                # someone who was wrongly taken for the interviewer.
                disclosed = statement.context == "own" and not utterance.text.endswith("?")
                if disclosed or index not in answered:
                    statements.append(_by_another_speaker(statement))
    return tuple(sorted(statements, key=lambda statement: statement.start))


def _statements(windows: list[Window], offset: int, question: Span | None) -> Iterator[Statement]:
    """One for each context in each window."""
    for window in windows:
        stated = [mention for mention in window.mentions if mention.tag == STATEMENT_TAG]
        for context, mention in {m.context: m for m in reversed(stated)}.items():
            start, end = offset + window.start, offset + max(window.end, mention.end)
            yield Statement(start, end, context, mention.shifted(offset), question)


def _by_another_speaker(statement: Statement) -> Statement:
    return replace(statement, context="unclear") if statement.context == "own" else statement
