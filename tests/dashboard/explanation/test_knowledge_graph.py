from hypothesis import given
from hypothesis import strategies as st

from postlens.core.records import ConceptLink, SubgraphEdge
from postlens.dashboard.explanation.knowledge_graph import lay_out, subgraph_html

NAMES = st.sampled_from("abcdefgh")


def edge(source, target):
    return SubgraphEdge(source, "can lead to", target, 0.5, "model-written", 0.0)


@given(st.lists(st.builds(edge, NAMES, NAMES), min_size=1), st.sets(NAMES))
def test_every_concept_has_a_place_of_its_own(edges, linked):
    places = lay_out(edges, linked)
    assert set(places) == {end for one in edges for end in (one.source, one.target)}
    assert len(set(places.values())) == len(places)
    assert all(column == 0 for name, (column, _) in places.items() if name in linked)


def test_a_concepts_name_cannot_end_the_script():
    name = "</script><a href=x>"
    page, _ = subgraph_html([edge(name, "b")], [ConceptLink(name, name, ())])
    assert name not in page
    assert "<link" not in page
