"""Read sentences, each on its own: its encoding, mentions, concepts and terms, by window."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from postlens.core.encoding.encoder import Encoding
from postlens.core.knowledge.graph import KnowledgeGraph
from postlens.core.knowledge.linking import Link, Linker
from postlens.core.reading.terms import Vocabulary, terms_of
from postlens.core.tags.tagger import Guess, SemanticTagger
from postlens.core.text.lexicon import Lexicon
from postlens.core.text.mentions import STATEMENT_TAG, URGENT_CONTEXTS, Mention, Span
from postlens.core.text.sentences import Utterance, split_windows, split_words

Encode = Callable[[Sequence[Utterance]], list[Encoding]]

_SHORT_ANSWER = 5  # words
_ENCODED_QUESTION = 300  # characters


@dataclass(slots=True)
class Window:
    """A sentence, or a part of a very long one. Its spans are offsets into that sentence."""

    start: int
    end: int
    words: list[Span]
    utterance: Utterance  # what the encoder reads
    mentions: list[Mention] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    terms: list[int] = field(default_factory=list)
    encoding: Encoding = field(init=False)


Read = dict[Utterance, list[Window]]  # by sentence


def windows_of(sentence: Utterance) -> list[Window]:
    text, words = sentence.text, split_words(sentence.text)
    question = sentence.question[-_ENCODED_QUESTION:] if len(words) <= _SHORT_ANSWER else ""
    windows, first = [], 0
    for start, end in split_windows(text, words):
        last = bisect_right(words, (end, 0))
        windows.append(Window(start, end, words[first:last], Utterance(text[start:end], question)))
        first = last
    return windows


class RuleReader:
    """The half of reading that needs no encoder."""

    def __init__(self, lexicon: Lexicon, graph: KnowledgeGraph) -> None:
        self.lexicon, self.graph, self._linker = lexicon, graph, Linker(graph)

    def __call__(self, sentences: Iterable[Utterance]) -> Read:
        read: Read = {}
        for sentence in (sentence for sentence in sentences if sentence not in read):
            windows = read[sentence] = windows_of(sentence)
            # Rules read the whole sentence, so that no seam between windows cuts a statement.
            starts = [window.start for window in windows[1:]]
            for mention in self.lexicon.find(sentence.text, sentence.question):
                windows[bisect_right(starts, mention.start)].mentions.append(mention)
            for link in self._linker.find(sentence.text):
                windows[bisect_right(starts, link.start)].links.append(link)
        return read


@dataclass(frozen=True)
class SentenceReader:
    rules: RuleReader
    tagger: SemanticTagger
    vocabulary: Vocabulary

    def __call__(self, sentences: Iterable[Utterance], encode: Encode) -> Read:
        return self.complete(self.rules(sentences), encode)

    def complete(self, read: Read, encode: Encode) -> Read:
        """Add encodings, terms and paraphrases to what the rules found."""
        windows = [(sentence, window) for sentence in read for window in read[sentence]]
        if not windows:
            return read
        encodings = encode([window.utterance for _, window in windows])
        guesses = self.tagger(np.stack([encoding.vector for encoding in encodings]))
        for row, (sentence, window) in enumerate(windows):
            window.encoding = encodings[row]
            window.terms = self.vocabulary.numbers(terms_of(window.utterance.text))
            if row in guesses:
                window.mentions += self._paraphrases(sentence, window, guesses[row])
            window.links += self._links_by_tag(window)
        return read

    def _paraphrases(self, sentence: Utterance, window: Window, guess: Guess) -> list[Mention]:
        """What the tagger adds to the rules. Its mentions span the window's words."""
        text, span = window.utterance.text, (window.words[0][0], window.words[-1][1])
        ruled = {mention.tag for mention in window.mentions}
        found = []
        if tags := [tag for tag in guess.tags if tag not in ruled]:
            context, cue = self.rules.lexicon.context_of(text, *(at - window.start for at in span))
            cue = cue and (cue[0] + window.start, cue[1] + window.start)
            found = [Mention(tag, *span, context, cue, "meaning") for tag in tags]

        stated = {mention.context for mention in window.mentions if mention.tag == STATEMENT_TAG}
        if guess.statement is None or not stated.isdisjoint(URGENT_CONTEXTS):
            return found
        if not stated and not window.utterance.question and not self.rules.lexicon.excuses(text):
            found.append(Mention(STATEMENT_TAG, *span, guess.statement, None, "meaning"))
        elif guess.is_sure and not (stated and sentence.question):
            # The rules saw an idiom, a denial or someone else. In doubt, say unclear.
            found.append(Mention(STATEMENT_TAG, *span, "unclear", None, "meaning"))
        return found

    def _links_by_tag(self, window: Window) -> list[Link]:
        """A mention that names no concept stands for its tag's central one."""
        return [
            Link(self.rules.graph.tag_concepts[mention.tag], mention.start, mention.end)
            for mention in window.mentions
            if not any(k.start < mention.end and mention.start < k.end for k in window.links)
        ]
