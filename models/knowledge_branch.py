"""DepressionX's knowledge graph: two GIN layers, a GAT, and the scorer that picks a subgraph.

PyG's own GIN and GAT layers take no edge weights, and its explainers write masks into the live
model, which other threads are using. These layers take the mask as an argument.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch_geometric.utils import scatter, softmax

from postlens.models.config import NetworkConfig

_NEIGHBOUR_GATE = 0.2  # for a concept that the post does not name
_TYPICAL_K = 10
_LEARNT_REACH = 1.5  # how far the learnt part can move an edge's score


class PostGraphs(NamedTuple):
    """For each post, the edges that touch a concept it names, as one graph of many parts."""

    posts: int
    node_post: Tensor
    node_concept: Tensor
    gate: Tensor
    edge_post: Tensor
    edge: Tensor  # its index in the knowledge graph
    ends: Tensor  # (2, edges), as nodes


class Gin(nn.Module):
    """Equation 7."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.epsilon = nn.Parameter(torch.zeros(1))
        self.mlp = nn.Sequential(nn.Linear(width, width), nn.ReLU(), nn.Linear(width, width))

    def forward(self, nodes: Tensor, ends: Tensor, mask: Tensor) -> Tensor:
        messages = nodes.index_select(0, ends[0]) * mask[:, None]
        neighbours = scatter(messages, ends[1], 0, len(nodes))
        updated: Tensor = self.mlp((1 + self.epsilon) * nodes + neighbours)
        return updated


class Gat(nn.Module):
    """Equations 8 and 9. An edge with a mask of zero is as good as absent."""

    def __init__(self, width: int, heads: int = NetworkConfig.gat_heads) -> None:
        super().__init__()
        self.theta = nn.Linear(width, heads * width, bias=False)
        self.attention = nn.Parameter(torch.randn(2, heads, width) / width**0.5)

    def forward(self, nodes: Tensor, ends: Tensor, mask: Tensor) -> Tensor:
        count = len(nodes)
        source, target = torch.cat([ends, torch.arange(count).expand(2, -1)], 1)
        values = self.theta(nodes).unflatten(1, self.attention.shape[1:])
        sent, received = torch.einsum("nhw,shw->snh", values, self.attention)
        scores = functional.leaky_relu(sent[source] + received[target], 0.2)
        log_mask = functional.pad(mask.clamp(min=1e-30).log(), (0, count))
        shares = softmax(scores + log_mask[:, None], target, num_nodes=count)
        messages = values.index_select(0, source) * shares[:, :, None]
        updated: Tensor = scatter(messages, target, 0, count).mean(1)
        return updated


class KnowledgeBranch(nn.Module):
    summaries: Tensor  # each concept's encoded summary
    ends: Tensor  # (2, edges), as concepts
    relation: Tensor

    def __init__(self, config: NetworkConfig) -> None:
        super().__init__()
        hidden = config.knowledge_hidden
        self.per_post = config.knowledge_per_post
        self.register_buffer("summaries", torch.zeros(config.concepts, config.width))
        self.register_buffer("ends", torch.zeros(2, config.edges, dtype=torch.long))
        self.register_buffer("relation", torch.zeros(config.edges, dtype=torch.long))
        self.project = nn.Linear(config.width, hidden)
        self.gins = nn.ModuleList(Gin(hidden) for _ in range(2))
        self.gat = Gat(hidden, config.gat_heads)
        self.norms = nn.ModuleList(nn.LayerNorm(hidden) for _ in range(3))

    def graphs(self, link_counts: Tensor) -> PostGraphs:
        posts, concepts = link_counts.shape
        named = link_counts > 0
        edge_post, edge = (named[:, self.ends[0]] | named[:, self.ends[1]]).nonzero().T
        nodes, ends = (edge_post * concepts + self.ends[:, edge]).unique(return_inverse=True)
        gate = 1 - (1 - _NEIGHBOUR_GATE) * 0.3 ** link_counts.flatten()[nodes]
        return PostGraphs(posts, nodes // concepts, nodes % concepts, gate, edge_post, edge, ends)

    def forward(self, link_counts: Tensor) -> Tensor:
        links = link_counts if self.per_post else torch.ones_like(link_counts)
        # Most deletions from a post leave its links as they were.
        distinct, position = links.unique(dim=0, return_inverse=True)
        return self.pool(self.graphs(distinct)).index_select(0, position)

    def node_features(self, graphs: PostGraphs) -> Tensor:
        concepts, position = graphs.node_concept.unique(return_inverse=True)
        features: Tensor = self.project(self.summaries[concepts]).index_select(0, position)
        return features * graphs.gate[:, None]

    def pool(self, graphs: PostGraphs, mask: Tensor | None = None) -> Tensor:
        """Equation 10, over the concepts that `mask` leaves an edge to. No concept gives zeros."""
        mask = torch.ones(len(graphs.edge)) if mask is None else mask
        ends, mask = torch.cat([graphs.ends, graphs.ends.flip(0)], 1), mask.repeat(2)
        nodes = self.node_features(graphs)
        for layer, norm in zip([*self.gins, self.gat], self.norms, strict=True):
            nodes = nodes + norm(layer(nodes, ends, mask)).relu() * graphs.gate[:, None]
        kept = scatter(mask, ends[1], 0, len(nodes), "max")
        strengths = nodes.relu() * kept[:, None]
        pooled: Tensor = scatter(strengths, graphs.node_post, 0, graphs.posts, "max")
        return pooled


class EdgeScorer(nn.Module):
    """Equations 16 to 18, with the post as a further input."""

    def __init__(self, config: NetworkConfig) -> None:
        super().__init__()
        hidden = config.knowledge_hidden
        self.from_ends = nn.Linear(2 * hidden + 2, hidden)
        self.from_relation = nn.Embedding(config.relations, hidden)
        self.from_post = nn.Linear(config.width, hidden)
        self.output = nn.Sequential(nn.ReLU(), nn.Linear(hidden, 1))
        nn.init.zeros_(self.from_relation.weight)

    def forward(self, branch: KnowledgeBranch, graphs: PostGraphs, pooled: Tensor) -> Tensor:
        """A mask from 0 to 1. A post's edges share a budget, so they compete to be kept."""
        nodes = torch.cat([branch.node_features(graphs), graphs.gate[:, None]], 1)
        hidden = (
            self.from_ends(torch.cat([nodes[graphs.ends[0]], nodes[graphs.ends[1]]], 1))
            + self.from_relation(branch.relation[graphs.edge])
            + self.from_post(pooled)[graphs.edge_post]
        )
        learnt = _LEARNT_REACH * torch.tanh(self.output(hidden)[:, 0] / _LEARNT_REACH)
        scores = learnt + self._relevance(branch, graphs, pooled)
        shares = softmax(scores, graphs.edge_post, num_nodes=graphs.posts)
        mask: Tensor = 1 - torch.exp(-_TYPICAL_K * shares)
        return mask

    @staticmethod
    def _relevance(branch: KnowledgeBranch, graphs: PostGraphs, pooled: Tensor) -> Tensor:
        """Fidelity alone would offer "gambling" as a cause to a post that never hints at it.

        So an edge starts ahead if the post names its ends, above all its source, or is like them.
        """
        summaries = branch.summaries[graphs.node_concept]
        likeness = functional.cosine_similarity(summaries, pooled[graphs.node_post])
        is_named = graphs.gate > 2 * _NEIGHBOUR_GATE
        source, target = graphs.ends
        return 2.5 * is_named[source] + 1.5 * is_named[target] + 5 * likeness[graphs.ends].sum(0)
