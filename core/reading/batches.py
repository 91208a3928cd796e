"""Windows as the tensors that the network takes, in training and in use alike."""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np
import torch
from scipy.sparse import csr_array
from torch import Tensor

from postlens.core.reading.terms import Vocabulary, count_rows
from postlens.core.reading.windows import Window
from postlens.core.text.mentions import CONTEXTS, TAGS, Mention
from postlens.models.network import Posts, Sentences
from postlens.models.tag_graph import Mentions


def sentence_batch(windows: Sequence[Window]) -> Sentences:
    words = np.concatenate([window.encoding.words for window in windows])
    mentions = [(row, mention) for row, window in enumerate(windows) for mention in window.mentions]
    numbers = [(row, TAGS.index(m.tag), CONTEXTS.index(m.context)) for row, m in mentions]
    vectors = [_mention_vector(windows[row], mention) for row, mention in mentions]
    return Sentences(
        torch.from_numpy(np.stack([window.encoding.vector for window in windows])).float(),
        torch.from_numpy(words).float(),
        torch.from_numpy(np.repeat(np.arange(len(windows)), [len(w.words) for w in windows])),
        Mentions._make(
            [
                *torch.tensor(numbers, dtype=torch.long).view(-1, 3).T,
                torch.from_numpy(np.array(vectors, np.float32).reshape(-1, words.shape[1])),
            ]
        ),
    )


def window_counts(windows: Sequence[Window], terms: int, concepts: int) -> csr_array:
    """A row for each window: how often it holds each term, then each concept."""
    rows = [window.terms + [terms + link.concept for link in window.links] for window in windows]
    return count_rows(rows, terms + concepts)


def post_batch(tally: Tensor, counts: csr_array, vocabulary: Vocabulary) -> tuple[Posts, csr_array]:
    """From each post's summed windows, the network's input and the post's TF-IDF."""
    terms = len(vocabulary.terms)
    tfidf = vocabulary.tfidf(counts[:, :terms])
    svd = torch.from_numpy(tfidf @ vocabulary.components)
    return Posts(tally, svd, torch.from_numpy(counts[:, terms:].toarray()).float()), tfidf


def _mention_vector(window: Window, mention: Mention) -> np.ndarray:
    last = max(1, bisect_left(window.words, (mention.end, 0)))
    first = min(bisect_left(window.words, (mention.start, 0)), last - 1)
    vector: np.ndarray = window.encoding.words[first:last].mean(0, dtype=np.float32)
    return vector
