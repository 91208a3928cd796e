"""The encoder reads each window on its own, once, for all heads."""

from collections.abc import Callable, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from postlens.core.encoding.tokens import WindowTokenizer, runs
from postlens.core.text.sentences import Utterance, split_words
from postlens.models.bundle import Tensors
from postlens.models.float_encoder import FloatEncoder, best_device
from postlens.models.int8_encoder import Int8Encoder


class Encoding(NamedTuple):
    vector: np.ndarray  # the mean of all its tokens' states
    words: np.ndarray  # a row for each word: the mean of its tokens' states


class Encoder:
    def __init__(
        self, folder: Path, adapter: Tensors, ranges: Tensors, threads: int | None = None
    ) -> None:
        """Given int8 `ranges` it runs in int8, unless there is a GPU, where float32 is faster."""
        self._tokenizer = WindowTokenizer(folder)
        self._states: Callable[[list[list[int]]], np.ndarray]
        if ranges and best_device().type == "cpu":
            self._states = Int8Encoder(folder, adapter, ranges, threads)
        else:
            self._states = FloatEncoder(folder, adapter)

    def __call__(self, windows: Sequence[Utterance]) -> list[Encoding]:
        if not windows:
            return []
        texts = [f"{w.question} {w.text}" if w.question else w.text for w in windows]
        tokenized = self._tokenizer(texts)
        states = self._states([run for tokens in tokenized for run in runs(tokens.ids)])

        # Lay the windows end to end, so that one search finds every token's word.
        lengths = np.array([len(text) for text in texts])
        ends = np.cumsum(lengths)
        tokens, token_counts = _end_to_end([tokens.offsets for tokens in tokenized], ends - lengths)
        own_starts = ends - [len(window.text) for window in windows]
        words, word_counts = _end_to_end([split_words(w.text) for w in windows], own_starts)
        word = np.searchsorted(words[:, 1], tokens[:, 0], side="right")
        starts = np.append(words[:, 0], ends[-1])[word]
        inside = np.flatnonzero((starts < tokens[:, 1]) & (tokens[:, 0] < tokens[:, 1]))

        window = np.repeat(np.arange(len(windows)), token_counts)
        vectors = _means(states, np.arange(len(states)), window, len(windows))
        word_vectors = _means(states, inside, word[inside], len(words))
        return list(map(Encoding, vectors, np.split(word_vectors, np.cumsum(word_counts)[:-1])))


def _end_to_end(
    spans: list[list[tuple[int, int]]], starts: np.ndarray
) -> tuple[np.ndarray, list[int]]:
    counts = [len(group) for group in spans]
    flat = np.fromiter(chain.from_iterable(chain.from_iterable(spans)), np.int64).reshape(-1, 2)
    return flat + np.repeat(starts, counts)[:, None], counts


def _means(states: np.ndarray, rows: np.ndarray, groups: np.ndarray, count: int) -> np.ndarray:
    shares = (1 / np.bincount(groups, minlength=count)[groups]).astype(np.float32)
    means: np.ndarray = csr_array((shares, (groups, rows)), shape=(count, len(states))) @ states
    return means
