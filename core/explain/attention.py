"""Where the network looks, as spans of the post. It has no sign, and is the same for all heads."""

from dataclasses import dataclass

import numpy as np

from postlens.core.explain.deletions import Deletions
from postlens.core.reading.assessing import ReadPost
from postlens.core.text.mentions import Span


@dataclass(frozen=True)
class Attention:
    sentence_spans: list[Span]
    sentences: np.ndarray
    word_spans: list[Span]
    words: np.ndarray
    sentence_of_word: np.ndarray
    window_spans: list[Span]
    window_rows: list[int]  # among the post's tallies


def attention_of(post: ReadPost, deletions: Deletions, attention_heads: int) -> Attention:
    document, tallied = post.document, deletions.tallied
    rows, window_spans, word_spans, sentence_of_word = [], [], [], []
    for index, utterance in enumerate(document.utterances):
        offset = document.sentences[index].start
        rows += list(tallied.rows[utterance])
        for window in post.read[utterance]:
            window_spans.append((offset + window.start, offset + window.end))
            word_spans += [(offset + start, offset + end) for start, end in window.words]
            sentence_of_word += [index] * len(window.words)
    weights = tallied.tallies.dense[rows, :attention_heads].astype(float)
    shares = (weights / weights.sum(0)).mean(1)
    words = np.concatenate([tallied.word_attention[row] * shares[i] for i, row in enumerate(rows)])
    return Attention(
        [(sentence.start, sentence.end) for sentence in document.sentences],
        np.bincount(sentence_of_word, words),
        word_spans,
        words,
        np.array(sentence_of_word),
        window_spans,
        rows,
    )
