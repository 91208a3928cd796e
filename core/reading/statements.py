"""Every statement about suicide or self-harm in a post, whoever made it.

Heads read each sentence alone. A statement may need its neighbours, so they are read here.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, takewhile

from postlens.core.reading.windows import Read, RuleReader, Window
from postlens.core.records import Statement
from postlens.core.text.document import Document, Sentence, worded_sentences
from postlens.core.text.lexicon import Lexicon
from postlens.core.text.mentions import STATEMENT_TAG, URGENT_CONTEXTS, Context, Mention, Span
from postlens.core.text.sentences import Utterance

_NEARBY = 300  # characters
_CLIPPED = 2  # words
_PAUSE = re.compile(r"[.!?…\s]")
_TRAILS_OFF = re.compile(r"(?:\w|\.\.|…)$")
_CHALLENGE = re.compile(r"\b(?:sure|certain|really|honest|truth|hesitat|paus)", re.IGNORECASE)
_ADDRESSED = re.compile(r"\byou", re.IGNORECASE)


def find_statements(document: Document, read: Read, rules: RuleReader) -> list[Statement]:
    spoken = [
        _reconsidered(statement, document, index, rules.lexicon)
        for index, (start, _, _, question) in enumerate(document.sentences)
        for statement in _statements(read[document.utterances[index]], start, question)
    ]
    answered = {
        statement.question[1]: statement.question[0] for statement in spoken if statement.question
    }
    return [
        *spoken,
        *_by_other_speakers(document, answered, rules),
        *_in_labels(document, rules.lexicon),
    ]


def clipped_statements(document: Document, read: Read, lexicon: Lexicon) -> Iterator[Statement]:
    """Statements that pauses break up: "I. Want. To. Die." and "All I want is to... Die."."""
    sentences, utterances = document.sentences, document.utterances

    def kind(index: int) -> tuple[bool, int]:
        return len(read[utterances[index]][0].words) <= _CLIPPED, sentences[index].turn

    for (is_clipped, turn), group in groupby(range(len(sentences)), kind):
        run = list(group)
        before = run[0] - 1
        if (
            before >= 0
            and sentences[before].turn == turn
            and _TRAILS_OFF.search(utterances[before].text[-2:])
        ):
            run.insert(0, before)
        if not is_clipped or len(run) == 1:
            continue
        start, end = (
            max(sentences[run[0]].start, sentences[run[1]].start - _NEARBY),
            sentences[run[-1]].end,
        )
        starts = {sentences[index].start for index in run}
        for found in _stated(lexicon, _PAUSE.sub(" ", document.text[start:end])):
            mention = found.shifted(start)
            is_broken = not starts.isdisjoint(range(mention.start + 1, mention.end))
            if is_broken and mention.context in URGENT_CONTEXTS:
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
    if statement.context in URGENT_CONTEXTS:
        return statement

    def is_same_topic(sentence: Sentence) -> bool:
        return not sentence.question or bool(_CHALLENGE.search(document.text, *sentence.question))

    # Without the labels and the interviewer's words, but with each character in its place.
    text = document.text[statement.start : statement.end]
    after = takewhile(is_same_topic, document.sentences[index + 1 : index + 3])
    for start, end, *_ in after:
        text = (
            text.ljust(start - statement.start) + document.text[start : min(end, start + _NEARBY)]
        )
    for found in _stated(lexicon, text, document.utterances[index].question):
        mention = found.shifted(statement.start)
        if (
            mention.start == statement.mention.start
            and mention.context in URGENT_CONTEXTS
            and mention.cue
        ):
            doubted = replace(statement.mention, context="unclear", cue=mention.cue)
            end = statement.start + len(text)
            return replace(statement, end=end, context="unclear", mention=doubted)
    return statement


def _by_other_speakers(
    document: Document, answered: dict[int, int], rules: RuleReader
) -> Iterator[Statement]:
    """A question is shown with its answer. The rest may be from a participant whom we misread."""
    question_start = len(document.text)
    for turn in reversed(document.turns):
        question_start = answered.get(
            turn.end, len(document.text) if turn.is_participant else question_start
        )
        spans = [] if turn.is_participant else worded_sentences(document.text, turn.start, turn.end)
        for start, end in spans:
            said = Utterance(document.text[start:end])
            is_addressed = _ADDRESSED.search(said.text) is not None
            for statement in _statements(rules([said])[said], start, None):
                is_own = statement.context == "own"
                if start < question_start or (
                    is_own and not is_addressed and statement.mention.cue
                ):
                    yield (
                        replace(statement, context="unclear")
                        if is_own or is_addressed
                        else statement
                    )


def _in_labels(document: Document, lexicon: Lexicon) -> Iterator[Statement]:
    """What looks like a speaker's label may be a line of a form: "Suicidal thoughts: daily"."""
    label_start = 0
    for turn in document.turns:
        label = document.text[label_start : turn.start]
        if label.strip() and _stated(lexicon, label):
            start, end = turn.start - len(label.lstrip()), min(turn.end, turn.start + _NEARBY)
            for found in _stated(lexicon, document.text[start:end])[:1]:
                context: Context = "denied" if found.context == "denied" else "unclear"
                yield Statement(start, end, context, found.shifted(start))
        label_start = turn.end


def _stated(lexicon: Lexicon, text: str, question: str = "") -> list[Mention]:
    return [mention for mention in lexicon.find(text, question) if mention.tag == STATEMENT_TAG]
