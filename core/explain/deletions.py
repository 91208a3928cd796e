"""A post's log-odds once some of its words are deleted, re-reading only what changed."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np

from postlens.core.encoding.encoder import Encoding
from postlens.core.reading.assessing import ReadPost, read_posts
from postlens.core.reading.model import Model
from postlens.core.reading.scorer import Tallies
from postlens.core.reading.windows import Read
from postlens.core.records import NEUTRAL_BASELINE
from postlens.core.text.assessable import FEWEST_WORDS, written_words
from postlens.core.text.document import Document
from postlens.core.text.mentions import Span
from postlens.core.text.sentences import Utterance


class _Tallied:
    """Sentences with their windows' tallies."""

    def __init__(self, model: Model, read: Read) -> None:
        windows = list(chain.from_iterable(read.values()))
        self.tallies, attention = model.scorer.tally(windows)
        self.word_attention = np.split(attention, np.cumsum([len(w.words) for w in windows])[:-1])
        self.rows: dict[Utterance, range] = {}
        self._words: dict[Utterance, int] = {}
        row = 0
        for sentence, parts in read.items():
            self.rows[sentence] = range(row, row := row + len(parts))
            self._words[sentence] = len(written_words(f"{sentence.question} {sentence.text}"))

    def summed(self, groups: Sequence[Sequence[Utterance]]) -> tuple[Tallies, np.ndarray]:
        """For each group, the tally and the word count of those of its sentences that are here."""
        here = [[sentence for sentence in group if sentence in self.rows] for group in groups]
        rows = [[row for sentence in group for row in self.rows[sentence]] for group in here]
        words = [sum(self._words[sentence] for sentence in group) for group in here]
        return self.tallies.summed(rows), np.array(words)


class Deletions:
    def __init__(self, model: Model, post: ReadPost) -> None:
        self._model, self._document = model, post.document
        self._encodings = {window.utterance: window.encoding for window in post.windows}
        self.tallied = _Tallied(model, post.read)
        self._total, self._words = self.tallied.summed([post.document.utterances])
        self.scored = model.scorer.score(self._total)
        self.log_odds = model.log_odds(self.scored.features)[0]
        (neutral,) = read_posts(model, [Document.of(NEUTRAL_BASELINE)])
        self.baseline = model.log_odds(model.scorer.features([neutral.windows]))[0]

    def without(self, deletions: Sequence[Sequence[Span]]) -> tuple[np.ndarray, np.ndarray]:
        """For each deletion: every head's log-odds, and whether the baseline had to stand in."""
        removed, added = [], []
        for edit in map(self._document.without, deletions):
            old = Counter(self._document.utterances[index] for index in edit.removed)
            new = Counter(edit.added)
            removed.append(list((old - new).elements()))
            added.append(list((new - old).elements()))
        changes = [(-1, *self.tallied.summed(removed)), (1, *self.tallied.summed(added))]
        if unread := [s for s in chain.from_iterable(added) if s not in self.tallied.rows]:
            fresh = _Tallied(self._model, self._model.reader(unread, self._encode))
            changes.append((1, *fresh.summed(added)))

        dense, words = self._total.dense, self._words
        counts = self._total.counts[np.zeros(len(deletions), int)]
        for sign, tallies, word_counts in changes:
            dense = dense + sign * tallies.dense
            counts = counts + sign * tallies.counts
            words = words + sign * word_counts
        too_short = (words < FEWEST_WORDS) | (dense[:, 0] <= 0)
        log_odds = np.tile(self.baseline, (len(deletions), 1))
        if (left := np.flatnonzero(~too_short)).size:
            scored = self._model.scorer.score(Tallies(dense[left], counts[left]))
            log_odds[left] = self._model.log_odds(scored.features)
        return log_odds, too_short

    def _encode(self, windows: Sequence[Utterance]) -> list[Encoding]:
        """A long sentence's untouched windows are not encoded again."""
        new = [window for window in dict.fromkeys(windows) if window not in self._encodings]
        fresh = dict(zip(new, self._model.encoder(new), strict=True))
        return [fresh.get(window) or self._encodings[window] for window in windows]
