import pytest
import torch
from torch_geometric.nn import GATConv, GINConv

from postlens.models.config import NetworkConfig
from postlens.models.knowledge_branch import EdgeScorer, Gat, Gin, KnowledgeBranch

ENDS = torch.tensor([[0, 1, 2, 3], [1, 2, 0, 0]])


@pytest.fixture
def branch():
    torch.manual_seed(0)
    branch = KnowledgeBranch(NetworkConfig(8, 8, 1, 1, concepts=5, edges=3, relations=1))
    branch.summaries.normal_()
    branch.ends.copy_(torch.tensor([[0, 1, 3], [1, 2, 4]]))
    return branch


def test_a_masked_gin_is_pygs_gin_without_that_edge():
    ours, nodes = Gin(4), torch.randn(4, 4)
    expected = GINConv(ours.mlp)(nodes, ENDS[:, :3])
    assert torch.allclose(ours(nodes, ENDS, torch.tensor([1.0, 1, 1, 0])), expected)


def test_a_masked_gat_is_pygs_gat_without_that_edge():
    ours, nodes = Gat(4), torch.randn(4, 4)
    theirs = GATConv(4, 4, heads=2, concat=False, bias=False)
    theirs.lin.weight.data = ours.theta.weight.data
    theirs.att_src.data, theirs.att_dst.data = ours.attention.data[:, None]
    masked = ours(nodes, ENDS, torch.tensor([1.0, 1, 1, 0]))
    assert torch.allclose(masked, theirs(nodes, ENDS[:, :3]), atol=1e-6)


def test_each_post_gets_its_own_vector_whatever_its_batch(branch):
    links = torch.tensor([[1.0, 0, 0, 0, 0], [0, 0, 0, 2, 0], [0, 0, 0, 0, 0]])
    together = branch(links)
    assert not torch.allclose(together[0], together[1])
    assert not together[2].any()
    assert torch.allclose(together, torch.cat([branch(row[None]) for row in links]), atol=1e-5)


def test_masking_every_edge_is_the_same_as_linking_nothing(branch):
    graphs = branch.graphs(torch.ones(1, 5))
    assert not branch.pool(graphs, torch.zeros(3)).any()


def test_an_edge_between_two_named_concepts_outranks_one_to_a_neighbour(branch):
    branch.summaries.fill_(1)
    scorer = EdgeScorer(NetworkConfig(8, 8, 1, 1, concepts=5, edges=3, relations=1))
    graphs = branch.graphs(torch.tensor([[1.0, 1, 0, 0, 1]]))
    both_named, from_named, into_named = scorer(branch, graphs, torch.randn(1, 8))
    assert both_named > from_named > into_named
