"""The shared network: CNSGL's tag graph beside DepressionX's text attention and knowledge graph.

It works in two steps. `read` turns each sentence into a tally, alone. `forward` turns the sum
of a post's tallies into the vector that every head reads.
"""

from dataclasses import asdict
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from postlens.models.config import NetworkConfig
from postlens.models.knowledge_branch import EdgeScorer, KnowledgeBranch
from postlens.models.tag_graph import Mentions, TagGraph
from postlens.models.text_attention import SentenceAttention, TextAttention


class Sentences(NamedTuple):
    """Sentences from any number of posts, unpadded. A long sentence comes as its windows."""

    vectors: Tensor
    words: Tensor
    sentence_of_word: Tensor
    mentions: Mentions


class Posts(NamedTuple):
    tally: Tensor
    svd: Tensor  # of TF-IDF
    link_counts: Tensor  # (posts, concepts)


class PostVectors(NamedTuple):
    blocks: dict[str, Tensor]  # by the part of the network that made it
    tag_attention: Tensor

    def joined(self) -> Tensor:
        return torch.cat(list(self.blocks.values()), 1)


class Network(nn.Module):
    def __init__(self, config: NetworkConfig) -> None:
        super().__init__()
        self.config = config
        self.text = TextAttention(config)
        self.tags = TagGraph(config)
        self.knowledge = KnowledgeBranch(config)
        self.edge_scorer = EdgeScorer(config)

    @classmethod
    def restore(cls, config: dict[str, Any], tensors: dict[str, np.ndarray]) -> "Network":
        network = cls(NetworkConfig(**config))
        network.load_state_dict({name: torch.tensor(array) for name, array in tensors.items()})
        return network.eval().requires_grad_(False)

    def stored(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        return asdict(self.config), {name: t.numpy() for name, t in self.state_dict().items()}

    @property
    def block_widths(self) -> dict[str, int]:
        """The blocks that are on, in the order that heads read them."""
        config = self.config
        widths = {
            "words": config.hidden * config.word_level,
            "sentences": config.hidden * config.sentence_level,
            "post": config.hidden * config.post_level,
            "pooled": config.width * config.pooled_vector,
            "tags": config.hidden * config.tag_graph,
            "knowledge": config.knowledge_hidden * config.knowledge,
        }
        return {name: width for name, width in widths.items() if width}

    def read(self, sentences: Sentences) -> SentenceAttention:
        text = self.text.read(sentences.vectors, sentences.words, sentences.sentence_of_word)
        tags = self.tags.read(sentences.mentions, len(sentences.vectors))
        return text._replace(tally=torch.cat([text.tally, tags], 1))

    def forward(self, posts: Posts) -> PostVectors:
        split = posts.tally.shape[1] - self.tags.tally_width
        text = self.text(posts.tally[:, :split])
        blocks, attention = text._asdict(), torch.zeros(len(posts.tally), self.config.tags)
        if self.config.tag_graph:
            blocks["tags"], attention = self.tags(posts.tally[:, split:], posts.svd, text.pooled)
        if self.config.knowledge:
            blocks["knowledge"] = self.knowledge(posts.link_counts)
        return PostVectors({name: blocks[name] for name in self.block_widths}, attention)
