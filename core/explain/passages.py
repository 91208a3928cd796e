"""In a long text, the passage that each head scores highest on its own."""

import numpy as np
from scipy.special import expit

from postlens.core.explain.attention import Attention
from postlens.core.reading.model import Model
from postlens.core.reading.scorer import Tallies
from postlens.core.records import Passage

_LONG_TEXT = 150  # words
_PASSAGE_WORDS = 30  # at least
_PASSAGES_A_CALL = 256


def top_passages(model: Model, tallies: Tallies, attention: Attention) -> list[Passage | None]:
    """One for each head, or None for each in a text short enough to read at a glance."""
    if len(attention.word_spans) < _LONG_TEXT:
        return [None] * len(model.bundle.heads)
    spans, rows = attention.window_spans, attention.window_rows
    word_starts = [start for start, _ in attention.word_spans]
    words_before = np.searchsorted(word_starts, [start for start, _ in spans] + [spans[-1][1]])
    stops = np.searchsorted(words_before, words_before[:-1] + _PASSAGE_WORDS)
    passages = [(first, stop) for first, stop in enumerate(stops.tolist()) if stop <= len(spans)]
    if passages[-1][1] < len(spans):
        passages.append((passages[-1][0], len(spans)))
    groups = [rows[first:stop] for first, stop in passages]
    batches = (groups[at : at + _PASSAGES_A_CALL] for at in range(0, len(groups), _PASSAGES_A_CALL))
    log_odds = np.concatenate(
        [model.log_odds(model.scorer.score(tallies.summed(batch)).features) for batch in batches]
    )
    return [
        Passage(spans[passages[best][0]][0], spans[passages[best][1] - 1][1], float(expit(top)))
        for best, top in zip(log_odds.argmax(0), log_odds.max(0), strict=True)
    ]
