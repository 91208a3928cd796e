"""The top-K knowledge subgraph, and how much of a score it accounts for."""

from collections import defaultdict

import numpy as np
import torch

from postlens.core.reading.assessing import ReadPost
from postlens.core.reading.model import Model
from postlens.core.reading.scorer import Scored
from postlens.core.records import ConceptLink, SubgraphEdge
from postlens.models.heads import Features, Head


def linked_concepts(model: Model, post: ReadPost) -> tuple[ConceptLink, ...]:
    spans = defaultdict(list)
    for sentence, utterance in zip(post.document.sentences, post.document.utterances, strict=True):
        for link in (link for window in post.read[utterance] for link in window.links):
            spans[link.concept].append((sentence.start + link.start, sentence.start + link.end))
    concepts = model.reader.rules.graph.concepts
    return tuple(
        ConceptLink(concepts[number].name, concepts[number].summary, tuple(sorted(set(found))))
        for number, found in spans.items()
    )


@torch.inference_mode()
def top_subgraph(
    model: Model, scored: Scored, head: Head, top_k: int
) -> tuple[tuple[SubgraphEdge, ...], float]:
    """The heaviest edges, and the effect of the whole knowledge graph."""
    network, graph = model.scorer.network, model.reader.rules.graph
    branch, link_counts = network.knowledge, scored.posts.link_counts
    graphs = branch.graphs(link_counts)
    if not len(graphs.edge):
        return (), 0.0
    weights = network.edge_scorer(branch, graphs, scored.vectors.blocks["pooled"])
    order = weights.argsort(descending=True, stable=True)
    chosen = order[:top_k].tolist()

    # A copy of the post for each number of edges taken out: none, one, two, … and all.
    taken = torch.tensor([*range(len(chosen) + 1), len(order)])
    mask = (order.argsort() >= taken[:, None]).float().flatten()
    blocks = {name: block.expand(len(taken), -1) for name, block in scored.vectors.blocks.items()}
    blocks["knowledge"] = branch.pool(branch.graphs(link_counts.expand(len(taken), -1)), mask)
    dense = scored.vectors._replace(blocks=blocks).joined().numpy()
    log_odds = head.log_odds(Features(dense, scored.features.terms[np.zeros(len(taken), int)]))
    effects = (log_odds[0] - log_odds[1:]).tolist()

    edges = []
    for position, effect in zip(chosen, effects, strict=False):
        edge = graph.edges[int(graphs.edge[position])]
        source, target = graph.concepts[edge.source].name, graph.concepts[edge.target].name
        weight = float(weights[position])
        edges.append(SubgraphEdge(source, edge.relation, target, weight, edge.provenance, effect))
    return tuple(edges), effects[-1]
