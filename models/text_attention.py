"""DepressionX's word, sentence and post levels, with residual multi-head attention.

The queries are learnt, so a sentence's weight does not depend on the other sentences. A post
is then a sum over its sentences, and deleting one is a subtraction.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch_geometric.utils import scatter, softmax

from postlens.models.config import NetworkConfig

# Wide enough for one sentence to outweigh thousands of bland ones, and narrow enough that
# subtracting it from their sum leaves them accurate.
_LARGEST_SCORE = 7.0


class SentenceAttention(NamedTuple):
    tally: Tensor  # (sentences, tally width); its first columns are each head's weight
    words: Tensor  # (words,) each word's share of its sentence


class TextVectors(NamedTuple):
    words: Tensor
    sentences: Tensor
    post: Tensor
    pooled: Tensor  # the encoder's vectors, weighted by attention


class _Gelu(nn.Module):
    """Written out: torch's own keeps a compiled kernel for each batch size that it meets."""

    def forward(self, values: Tensor) -> Tensor:
        return values * torch.special.ndtr(values)


def feed_forward(inputs: int, outputs: int, dropout: float) -> nn.Module:
    return nn.Sequential(nn.Dropout(dropout), nn.Linear(inputs, outputs), _Gelu())


class TextAttention(nn.Module):
    def __init__(self, config: NetworkConfig) -> None:
        super().__init__()
        self.heads, hidden = config.attention_heads, config.hidden
        self.word_queries = nn.Linear(config.word_width, self.heads, bias=False)
        self.word_output = feed_forward(config.word_width, hidden, config.dropout)
        self.sentence_output = feed_forward(config.width, hidden, config.dropout)
        self.sentence_queries = nn.Linear(2 * hidden, self.heads)
        self.post_output = feed_forward(config.width, hidden, config.dropout)
        self.sizes = [self.heads, hidden, hidden, config.width]
        self.word_level, self.sentence_level = config.word_level, config.sentence_level

    def read(self, vectors: Tensor, words: Tensor, sentence_of_word: Tensor) -> SentenceAttention:
        count = len(vectors)
        attention = softmax(self.word_queries(words), sentence_of_word, num_nodes=count)
        evenly = 1 / torch.bincount(sentence_of_word)[sentence_of_word, None]
        # The residual is the plain mean of the words, added to the attended one.
        attended = scatter(self._weighted(words, attention + evenly), sentence_of_word, 0, count)
        # A level that is off must not steer the attention either.
        off = vectors.new_zeros(count, self.sizes[1])
        levels = (
            self.word_output(attended) if self.word_level else off,
            self.sentence_output(vectors) if self.sentence_level else off,
        )
        scores = self.sentence_queries(torch.cat(levels, 1))
        weights = (_LARGEST_SCORE * torch.tanh(scores / _LARGEST_SCORE)).exp()
        sums = [self._weighted(level, weights) for level in levels]
        tally = torch.cat([weights, *sums, vectors * weights.mean(1, keepdim=True)], 1)
        return SentenceAttention(tally, attention.mean(1))

    def forward(self, tally: Tensor) -> TextVectors:
        weights, words, sentences, vectors = tally.split(self.sizes, 1)
        pooled = vectors / weights.mean(1, keepdim=True)
        words, sentences = (self._weighted(level, 1 / weights) for level in (words, sentences))
        return TextVectors(words, sentences, self.post_output(pooled), pooled)

    def _weighted(self, values: Tensor, weights: Tensor) -> Tensor:
        """Each attention head weights its own slice of the values."""
        sliced: Tensor = values.unflatten(1, (self.heads, -1)) * weights[:, :, None]
        return sliced.flatten(1)
