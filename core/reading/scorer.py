"""Tallies of windows, and from any sum of them the features that heads read."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from scipy.sparse import csr_array

from postlens.core.reading.batches import post_batch, sentence_batch, window_counts
from postlens.core.reading.terms import Vocabulary, count_rows
from postlens.core.reading.windows import Window
from postlens.models.heads import Features
from postlens.models.network import Network, Posts, PostVectors


class Tallies(NamedTuple):
    """A row for each window, or for each sum of windows."""

    dense: np.ndarray
    counts: csr_array

    def summed(self, groups: Sequence[Sequence[int]]) -> "Tallies":
        """A row for each group of rows. In float64, so that a later subtraction stays exact."""
        rows, inverse = np.unique([row for group in groups for row in group], return_inverse=True)
        places = np.split(inverse, np.cumsum([len(group) for group in groups])[:-1])
        picks, rows = count_rows([place.tolist() for place in places], len(rows)), rows.astype(int)
        return Tallies(picks @ self.dense[rows], picks @ self.counts[rows])


class Scored(NamedTuple):
    features: Features
    posts: Posts
    vectors: PostVectors


class Scorer:
    def __init__(self, network: Network, vocabulary: Vocabulary) -> None:
        self.network, self._vocabulary = network, vocabulary

    @torch.inference_mode()
    def tally(self, windows: Sequence[Window]) -> tuple[Tallies, np.ndarray]:
        """Each window's tally, and each word's share of its window's attention."""
        read = self.network.read(sentence_batch(windows))
        counts = window_counts(windows, len(self._vocabulary.terms), self.network.config.concepts)
        return Tallies(read.tally.numpy(), counts), read.words.numpy()

    @torch.inference_mode()
    def score(self, sums: Tallies) -> Scored:
        tally = torch.from_numpy(sums.dense).float()
        posts, tfidf = post_batch(tally, sums.counts, self._vocabulary)
        vectors = self.network(posts)
        return Scored(Features(vectors.joined().numpy(), tfidf), posts, vectors)

    def features(self, posts: Sequence[Sequence[Window]]) -> Features:
        distinct = {id(window): window for post in posts for window in post}
        rows = {identity: row for row, identity in enumerate(distinct)}
        tallies, _ = self.tally(list(distinct.values()))
        return self.score(tallies.summed([[rows[id(w)] for w in post] for post in posts])).features
