"""CNSGL: a post and its tags as a graph, two GCN layers, and a pooler in which only CLS queries."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch_geometric.nn import DenseGCNConv
from torch_geometric.utils import scatter

from postlens.models.config import NetworkConfig

_MENTION_WIDTH = 32


class Mentions(NamedTuple):
    sentence: Tensor
    tag: Tensor
    context: Tensor
    vector: Tensor  # the mean of its words


class ClsPooler(nn.Module):
    """Equations 4 and 5."""

    def __init__(self, config: NetworkConfig) -> None:
        super().__init__()
        hidden = config.hidden
        self.cls = nn.Parameter(torch.randn(1, 1, hidden))
        self.attention = nn.MultiheadAttention(hidden, config.attention_heads, batch_first=True)
        self.feed_forward = nn.Sequential(
            nn.Linear(hidden, config.feed_forward),
            nn.ReLU(),
            nn.Dropout(config.dropout),
            nn.Linear(config.feed_forward, hidden),
        )
        self.first_norm, self.second_norm = nn.LayerNorm(hidden), nn.LayerNorm(hidden)

    def forward(self, nodes: Tensor, present: Tensor) -> tuple[Tensor, Tensor]:
        cls = self.cls.expand(len(nodes), -1, -1)
        attended, attention = self.attention(cls, nodes, nodes, key_padding_mask=~present)
        pooled = self.first_norm(cls + attended)
        return self.second_norm(pooled + self.feed_forward(pooled))[:, 0], attention[:, 0]


class TagGraph(nn.Module):
    """Node 0 is the post. Every graph has all the tag nodes, with the absent ones masked."""

    pmi: Tensor  # (tags, tags), the directed weights of the edges that were kept
    tag_idf: Tensor

    def __init__(self, config: NetworkConfig) -> None:
        super().__init__()
        self.config, hidden = config, config.hidden
        self.register_buffer("pmi", torch.zeros(config.tags, config.tags))
        self.register_buffer("tag_idf", torch.ones(config.tags))
        self.from_svd = nn.Linear(config.svd, hidden)
        self.from_tfidf = nn.Linear(1, hidden)
        self.from_pooled = nn.Linear(config.width, hidden)
        self.mention = nn.Linear(config.word_width, _MENTION_WIDTH)
        self.from_mentions = nn.Linear(config.contexts + _MENTION_WIDTH, hidden)
        self.identity = nn.Parameter(0.3 * torch.randn(config.tags, hidden))
        self.layers = nn.ModuleList(DenseGCNConv(hidden, hidden, bias=False) for _ in range(2))
        self.pooler = ClsPooler(config)
        self.tally_width = config.tags * (config.contexts + _MENTION_WIDTH)

    def read(self, mentions: Mentions, sentences: int) -> Tensor:
        """Each sentence's mentions, summed by tag: a count for each context, and an encoding."""
        contexts = functional.one_hot(mentions.context, self.config.contexts)
        values = torch.cat([contexts, self.mention(mentions.vector)], 1)
        slots = mentions.sentence * self.config.tags + mentions.tag
        summed: Tensor = scatter(values, slots, 0, sentences * self.config.tags)
        return summed.view(sentences, self.tally_width)

    def forward(self, tally: Tensor, svd: Tensor, pooled: Tensor) -> tuple[Tensor, Tensor]:
        """Each post's vector, and the attention that CLS gives each tag."""
        config = self.config
        by_tag = tally.unflatten(1, (config.tags, -1))
        counts = by_tag[:, :, : config.contexts].sum(2) * config.tag_nodes
        tfidf = functional.normalize(counts.log1p() * self.tag_idf, dim=1)
        post, tags = self.from_svd(svd), self.from_tfidf(tfidf[:, :, None])
        if config.encoded_nodes:
            # Now and then the post node goes without, or CLS would learn to ignore the tags.
            kept = torch.rand(len(post), 1) >= (0.5 if self.training else 0)
            post = post + kept * self.from_pooled(pooled)
            means = by_tag / counts.clamp(min=1)[:, :, None]
            tags = tags + self.identity + self.from_mentions(means)
        nodes = torch.cat([post[:, None], tags], 1)
        present = functional.pad(counts > 0.5, (1, 0), value=True)
        if config.gcn:
            # Two layers make a small graph's nodes alike. The residual keeps them apart.
            nodes = self.convolve(nodes, present) + nodes * config.encoded_nodes
        if config.cls_pooler:
            vector, attention = self.pooler(nodes, present)
        else:
            attention = present / present.sum(1, keepdim=True)
            vector = (nodes * attention[:, :, None]).sum(1)
        return vector, attention[:, 1:]

    def convolve(self, nodes: Tensor, present: Tensor) -> Tensor:
        """Equation 3, twice, on the post-tag links and the symmetrised PMI edges."""
        links = functional.pad((self.pmi + self.pmi.T) / 2, (1, 0, 1, 0), value=1.0)
        adjacency = links * present[:, :, None] * present[:, None, :]
        for layer in self.layers:
            nodes = layer(nodes, adjacency, present).relu()
        return nodes
