import math

import pytest
import torch

from postlens.models.config import NetworkConfig
from postlens.models.tag_graph import ClsPooler, TagGraph

CONFIG = NetworkConfig(4, 4, tags=3, contexts=1, concepts=1, edges=1, relations=1, hidden=4)


def test_gcn_follows_equation_3_on_the_symmetrised_graph():
    graph = TagGraph(CONFIG)
    graph.pmi[0, 1] = 1.0  # one way only, so it weighs a half both ways
    graph.pmi[0, 2] = 9.0  # to a tag that the post lacks
    for layer in graph.layers:
        torch.nn.init.eye_(layer.lin.weight)
    present = torch.tensor([[True, True, True, False]])

    result = graph.convolve(torch.eye(4)[None], present)[0]

    # With self-loops the degrees are 3, 2.5 and 2.5. The result is the normalised matrix, squared.
    link = 1 / math.sqrt(3 * 2.5)
    assert result[0, 0].item() == pytest.approx(1 / 9 + 2 * link**2)
    assert result[0, 1].item() == pytest.approx(link / 3 + link * 0.4 + link * 0.2)
    assert result[1, 2].item() == pytest.approx(link**2 + 2 * 0.4 * 0.2)
    assert not result[3].any() and not result[:, 3].any()


def test_cls_ignores_absent_tags():
    pooler, nodes = ClsPooler(CONFIG).eval(), torch.randn(1, 4, 4)
    present = torch.tensor([[True, False, True, False]])

    vector, attention = pooler(nodes, present)

    assert attention[present].sum().item() == pytest.approx(1)
    assert torch.allclose(vector, pooler(nodes + 5 * ~present[..., None], present)[0])
